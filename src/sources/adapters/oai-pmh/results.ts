import { readDate } from '../../dates/read-date.js';
import { normalizeDoi } from '../../doi.js';
import { attributeOf, elementsOf, localNameOf, textOf, type XmlElement } from '../../formats/xml.js';
import { SourceError } from '../../source-error.js';
import { elementAt, type Formats, type Results, textAt, textsOf, type Work } from '../scholarly/results.js';

const isAddress = (text: string): boolean => /^https?:\/\//i.test(text);
const isPdf = (text: string): boolean => isAddress(text) && /\.pdf(?:$|\?)/i.test(text);

/** Repositories list the days of deposit and change beside that of publication, which is the earliest. */
function findPublicationDate(fields: XmlElement): Work | undefined {
  const dates = textsOf(fields, 'date').flatMap((date) => readDate(date) ?? []);
  return dates.sort((a, b) => a.publishedAt.getTime() - b.publishedAt.getTime())[0];
}

function readRecord(record: XmlElement): Work[] {
  const header = elementAt(record, 'header');
  const [fields] = elementsOf(elementAt(record, 'metadata'));
  if (!fields || attributeOf(header, 'status') === 'deleted') return [];
  const identifiers = textsOf(fields, 'identifier');
  const addresses = identifiers.filter(isAddress);
  const sources = textsOf(fields, 'source');
  // DOIs under `relation` are those of other works.
  const doi = identifiers.map(normalizeDoi).find(Boolean);
  const descriptions = textsOf(fields, 'description').filter((text) => !text.startsWith('Comment: '));
  const work = {
    externalId: textAt(header, 'identifier'),
    version: textAt(header, 'datestamp'),
    title: textsOf(fields, 'title')[0],
    url: addresses.find((address) => !isPdf(address)) ?? addresses[0] ?? (doi && `https://doi.org/${doi}`),
    ...findPublicationDate(fields),
    authors: textsOf(fields, 'creator'),
    doi,
    // As in "Sample Letters; Vol. 3 No. 1". An address or an ISSN may stand there too.
    venue: sources.find((source) => !isAddress(source) && /\p{L}{3}/u.test(source))?.split(';')[0],
    language: textAt(fields, 'language'),
    html: descriptions.map((text) => `<div>${text}</div>`).join(''),
    pdfUrl: [...addresses, ...sources].find(isPdf),
    tags: textsOf(fields, 'subject'),
  };
  return [work];
}

export function readOaiReply(root: XmlElement): Results | undefined {
  if (localNameOf(root) !== 'oai-pmh') return undefined;
  const error = elementAt(root, 'error');
  const code = attributeOf(error, 'code');
  if (error && code !== 'noRecordsMatch') {
    const reason = `${code}: ${textOf(error) ?? 'no reason given'}`.slice(0, 200);
    throw new SourceError('BAD_REPLY', `The repository refused the request with the error ${reason}`);
  }
  const list = elementAt(root, 'listrecords') ?? elementAt(root, 'getrecord');
  const cursor = textAt(list, 'resumptiontoken');
  return {
    title: textAt(root, 'identify', 'repositoryname'),
    items: elementsOf(list, 'record').flatMap(readRecord),
    cursor,
    isLast: cursor === undefined,
    asOf: readDate(textAt(root, 'responsedate'))?.publishedAt,
  };
}

export const oaiFormats: Formats = { name: 'OAI-PMH', xml: readOaiReply };
