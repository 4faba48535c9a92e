import { z } from 'zod';
import { readDate } from '../dates/read-date.js';
import { asNumber } from '../formats/json.js';
import { attributeOf, elementsOf, localNameOf, type XmlElement } from '../formats/xml.js';
import { SourceError } from '../source-error.js';
import { readOaiReply } from './oai-pmh.js';
import { ServiceClient } from './scholarly/client.js';
import { defineService } from './scholarly/define.js';
import { explainError } from './scholarly/failures.js';
import { harvest } from './scholarly/harvest.js';
import { type Formats, latestOf, type Results, textAt, type Work } from './scholarly/results.js';
import * as setting from './settings.js';

const DEPTH = 30_000;
const FIELD_PREFIX = /\b(?:ti|au|abs|co|jr|cat|rn|id|all|submittedDate):\S/;
const OPERATOR = /^(?:AND|OR|ANDNOT)$/;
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

const formats: Formats = {
  name: 'arXiv',
  xml: readXmlReply,
  feedEntry: (entry) =>
    identify({ ...entry, html: entry.html?.replace(/arXiv:\S+ Announce Type: [\w-]+(?:\s|<br>)*/, '') }),
};

/** arXiv takes words that stand side by side as alternatives. */
function toSearchQuery(query: string): string {
  if (FIELD_PREFIX.test(query)) return query;
  const tokens = query.replace(/\b(?:AND )?NOT\b/g, 'ANDNOT').match(/"[^"]+"|[()]|[\p{L}\p{N}][^\s"():?]*/gu);
  const parts: string[] = [];
  for (const token of tokens ?? []) {
    const isTerm = !OPERATOR.test(token) && token !== '(' && token !== ')';
    const previous = parts.at(-1) ?? '(';
    if ((isTerm || token === '(') && previous !== '(' && !OPERATOR.test(previous)) parts.push('AND');
    parts.push(isTerm ? `all:${token}` : token);
  }
  return parts.join(' ');
}

export const arxivAdapter = defineService({
  name: 'arxiv',
  description: 'A search of the preprints on arXiv.',
  defaultUrl: 'https://export.arxiv.org/api/query',
  formats,
  configSchema: z.strictObject({
    query: setting.text(
      "Words that must all be found, or arXiv's own syntax, as in cat:cs.CL AND ti:parsing.",
    ),
    apiKey: setting.apiKey(),
    sort: setting.sort('date'),
    maxItems: setting.maxItems(DEPTH),
  }),
  searchSettings: { sort: 'relevance' },
  read(visit) {
    const client = new ServiceClient(visit, { formats, intervalMs: 3000 });
    const query = toSearchQuery(visit.config.query);
    const nextYear = visit.startedAt.getUTCFullYear() + 1;
    return harvest(visit, {
      pageSize: 500,
      depth: DEPTH,
      // A paper is listed days after its submission, and later still if moderators hold it.
      overlapDays: 14,
      fetchPage: ({ offset, size, since }) =>
        client.ask('api/query', {
          search_query: since
            ? `(${query}) AND submittedDate:[${since.replaceAll('-', '')}0000 TO ${nextYear}12312359]`
            : query,
          start: offset,
          max_results: Math.min(size, DEPTH - offset),
          sortBy: visit.config.sort === 'date' ? 'submittedDate' : 'relevance',
          sortOrder: 'descending',
        }),
    });
  },
});
