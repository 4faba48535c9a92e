import { readDate } from '../../dates/read-date.js';
import { asList, asNumber, asObject, asText, asTexts, type JsonObject } from '../../formats/json.js';
import { explainError } from '../scholarly/failures.js';
import { type Formats, latestOf, type Results, type Work } from '../scholarly/results.js';

const DATES = ['issued', 'published', 'published-print', 'published-online'];

function readName({ given, family, suffix, name }: JsonObject): string {
  return asTexts([given, family, suffix]).join(' ') || (asText(name) ?? '');
}

/** Wiley labels its PDFs "unspecified", and its mining links work only with a token. */
function findPdf(links: JsonObject[]): string | undefined {
  const open = links.filter((link) => !asText(link.URL)?.startsWith('https://api.'));
  const pdf =
    open.find((link) => link['content-type'] === 'application/pdf') ??
    open.find((link) => /[/.]pdf\b/i.test(asText(link.URL) ?? ''));
  return asText(pdf?.URL);
}

function readWork(work: JsonObject): Work {
  const doi = asText(work.DOI);
  const dates = DATES.map((name) => asTexts(asList(asObject(work[name])['date-parts'])[0]).join('-'));
  return {
    externalId: doi?.toLowerCase(),
    doi,
    title: asTexts(work.title)[0],
    url: asText(work.URL) ?? (doi && `https://doi.org/${doi}`),
    ...readDate(dates.find(Boolean)),
    authors: asList(work.author).map(asObject).map(readName),
    venue: asTexts(work['container-title'])[0],
    language: asText(work.language),
    html: asText(work.abstract),
    pdfUrl: findPdf(asList(work.link).map(asObject)),
    tags: asTexts(work.subject),
  };
}

function readReply(reply: JsonObject): Results | undefined {
  if (reply.status === 'failed' || reply.status === 'error') {
    const reasons = asList(reply.message).map((reason) => asObject(reason).message ?? reason);
    throw explainError('Crossref', asTexts(reasons).join('; '));
  }
  const message = asObject(reply.message);
  if ('DOI' in message) return { items: [readWork(message)], isLast: true };
  if (!('items' in message)) return undefined;
  const works = asList(message.items).map(asObject);
  const cursor = asText(message['next-cursor']);
  return {
    items: works.map(readWork),
    total: asNumber(message['total-results']),
    cursor,
    // The same cursor may come with every page, so it tells of the end only by its absence.
    isLast: cursor && works.length > 0 ? undefined : true,
    asOf: latestOf(works.map((work) => asText(asObject(work.created)['date-time']))),
  };
}

export const crossrefFormats = { name: 'Crossref', json: readReply } satisfies Formats;
