import { readDate } from '../../dates/read-date.js';
import { asNumber } from '../../formats/json.js';
import { attributeOf, elementsOf, localNameOf, type XmlElement } from '../../formats/xml.js';
import { SourceError } from '../../source-error.js';
import { readOaiReply } from '../oai-pmh/results.js';
import { explainError } from '../scholarly/failures.js';
import { type Formats, latestOf, type Results, textAt, type Work } from '../scholarly/results.js';

const ID = /(?:\/abs\/|arxiv\.org:)(\d{4}\.\d{4,5}|[a-z.-]+\/\d{7})/i;

/** Without the version, so that a revised paper stays one article. */
function identify(work: Work): Work {
  const id = ID.exec(`${work.externalId} ${work.url}`)?.[1];
  if (!id) return work;
  const pdfUrl = work.pdfUrl ?? `https://arxiv.org/pdf/${id}`;
  return { ...work, externalId: id, url: `https://arxiv.org/abs/${id}`, pdfUrl };
}

function readEntry(entry: XmlElement): Work {
  const pdf = elementsOf(entry, 'link').find((link) => attributeOf(link, 'title') === 'pdf');
  return identify({
    externalId: textAt(entry, 'id'),
    url: textAt(entry, 'id'),
    title: textAt(entry, 'title'),
    ...readDate(textAt(entry, 'published')),
    authors: elementsOf(entry, 'author').flatMap((author) => textAt(author, 'name') ?? []),
    // An erratum's DOI may follow the paper's.
    doi: textAt(entry, 'doi')?.split(/[,;]?\s/)[0],
    venue: textAt(entry, 'journal_ref'),
    text: textAt(entry, 'summary'),
    pdfUrl: attributeOf(pdf, 'href'),
    tags: elementsOf(entry, 'category').flatMap((category) => attributeOf(category, 'term') ?? []),
  });
}

function readXmlReply(root: XmlElement): Results | undefined {
  const records = readOaiReply(root);
  if (records) return { ...records, items: records.items.map(identify) };
  const entries = elementsOf(root, 'entry');
  if (textAt(entries[0], 'id')?.includes('/api/errors')) {
    throw explainError('arXiv', textAt(entries[0], 'summary'));
  }
  const total = asNumber(textAt(root, 'totalresults'));
  if (localNameOf(root) !== 'feed' || total === undefined) return undefined;
  if (entries.length === 0 && Number(textAt(root, 'startindex')) < total) {
    throw new SourceError('UNAVAILABLE', 'arXiv is unavailable: it sent an empty page amid its results.');
  }
  return {
    items: entries.map(readEntry),
    total,
    asOf: latestOf(entries.map((entry) => textAt(entry, 'published'))),
  };
}

export const arxivFormats: Formats = {
  name: 'arXiv',
  xml: readXmlReply,
  feedEntry: (entry) =>
    identify({ ...entry, html: entry.html?.replace(/arXiv:\S+ Announce Type: [\w-]+(?:\s|<br>)*/, '') }),
};
