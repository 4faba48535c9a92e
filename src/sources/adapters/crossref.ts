import { z } from 'zod';
import type { Visit } from '../adapter.js';
import { readDate } from '../dates/read-date.js';
import { asList, asNumber, asObject, asText, asTexts, type JsonObject } from '../formats/json.js';
import { ServiceClient } from './scholarly/client.js';
import { defineService } from './scholarly/define.js';
import { explainError } from './scholarly/failures.js';
import { type Batch, harvest } from './scholarly/harvest.js';
import { type Formats, latestOf, type Results, type Work } from './scholarly/results.js';
import * as setting from './settings.js';

const DEPTH = 10_000;
// Whole records are mostly their reference lists.
const FIELDS = 'DOI,URL,title,author,abstract,issued,created,container-title,link,subject';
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

export const crossrefFormats: Formats = { name: 'Crossref', json: readReply };

export const crossrefSettings = z.strictObject({
  query: setting.text('Words to find. A work need not have them all.'),
  apiKey: setting.apiKey('A Metadata Plus token.'),
  email: setting.email,
  filter: setting.text('Crossref filters, as in type:journal-article.').optional(),
  // In order of date, works that share one word with the query would crowd out the rest.
  sort: setting.sort('relevance'),
  maxItems: setting.maxItems(DEPTH),
});

type Config = z.infer<typeof crossrefSettings>;

export function harvestCrossref(visit: Visit<Config>, config: Config = visit.config): AsyncIterable<Batch> {
  const { query, apiKey, email, filter, sort } = config;
  const credentials = apiKey ? { 'crossref-plus-api-token': `Bearer ${apiKey}` } : undefined;
  const client = new ServiceClient(visit, { formats: crossrefFormats, intervalMs: 1000, credentials });
  return harvest(visit, {
    pageSize: 500,
    depth: DEPTH,
    overlapDays: 2,
    fetchPage: ({ size, cursor, since }) =>
      client.ask('works', {
        query,
        filter: [filter, since && `from-created-date:${since}`].filter(Boolean).join(',') || undefined,
        select: FIELDS,
        // A cursor cannot be combined with any order of publication date.
        sort: sort === 'date' ? 'created' : 'score',
        order: 'desc',
        rows: size,
        cursor: cursor ?? '*',
        mailto: email,
      }),
  });
}

export const crossrefAdapter = defineService({
  name: 'crossref',
  description: 'A search of the works that publishers register with Crossref.',
  defaultUrl: 'https://api.crossref.org',
  formats: crossrefFormats,
  configSchema: crossrefSettings,
  searchSettings: { sort: 'relevance' },
  read: harvestCrossref,
});
