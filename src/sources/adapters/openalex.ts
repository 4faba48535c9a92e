import { z } from 'zod';
import type { WebReply } from '../connection.js';
import { asList, asNumber, asObject, asText, asTexts, type JsonObject } from '../formats/json.js';
import { SourceError } from '../source-error.js';
import { readRetryAt } from './require-success.js';
import { ServiceClient } from './scholarly/client.js';
import { defineService } from './scholarly/define.js';
import { explainError } from './scholarly/failures.js';
import { harvest } from './scholarly/harvest.js';
import { type Formats, latestOf, readPaddedDate, type Results, type Work } from './scholarly/results.js';
import * as setting from './settings.js';

const DEPTH = 10_000;
// The limit per second is lifted at once; a longer wait is for the next day's budget.
const LONGEST_THROTTLE_SECONDS = 60;

/** OpenAlex gives an abstract as each word with its positions. */
function readAbstract(index: JsonObject): string {
  return Object.entries(index)
    .flatMap(([word, positions]) => asList(positions).map((position) => ({ word, at: Number(position) })))
    .sort((a, b) => a.at - b.at)
    .map(({ word }) => word)
    .join(' ');
}

function readAuthor(authorship: JsonObject): unknown {
  return asObject(authorship.author).display_name ?? authorship.raw_author_name;
}

function readWork(work: JsonObject): Work {
  const primary = asObject(work.primary_location);
  const locations = [primary, ...asList(work.locations).map(asObject)];
  const pages = asTexts(locations.map((location) => location.landing_page_url));
  return {
    externalId: asText(work.id)?.split('/').at(-1),
    doi: asText(work.doi),
    title: asText(work.title) ?? asText(work.display_name),
    // The DOI leads to the publisher; the preprint's address is what joins the work to arXiv's record of it.
    url: pages.find((page) => page.includes('//arxiv.org/abs/')) ?? asTexts([pages[0], work.doi, work.id])[0],
    ...readPaddedDate(asText(work.publication_date) ?? asText(work.publication_year)),
    authors: asTexts(asList(work.authorships).map(asObject).map(readAuthor)),
    venue: asText(asObject(primary.source).display_name) ?? asText(primary.raw_source_name),
    language: asText(work.language),
    html: readAbstract(asObject(work.abstract_inverted_index)),
    pdfUrl: asTexts([asObject(work.best_oa_location), ...locations].map((place) => place.pdf_url))[0],
    tags: asTexts(asList(work.keywords).map((keyword) => asObject(keyword).display_name)),
  };
}

function readReply(reply: JsonObject): Results | undefined {
  if (reply.error) throw explainError('OpenAlex', asTexts([reply.error, reply.message]).join(' '));
  if (asText(reply.id)) return { items: [readWork(reply)], isLast: true };
  if (!Array.isArray(reply.results)) return undefined;
  const works = reply.results.map(asObject);
  const meta = asObject(reply.meta);
  const cursor = asText(meta.next_cursor);
  return {
    items: works.map(readWork),
    total: asNumber(meta.count),
    cursor,
    isLast: cursor && works.length > 0 ? undefined : true,
    asOf: latestOf(works.map((work) => asText(work.publication_date))),
  };
}

const formats: Formats = { name: 'OpenAlex', json: readReply };

function explainSpentBudget({ status, headers }: WebReply): SourceError | undefined {
  const wait = headers['retry-after'] ?? headers['x-ratelimit-reset'];
  const isLong = Number(wait) > LONGEST_THROTTLE_SECONDS;
  const isSpent = headers['retry-after'] ? isLong : headers['x-ratelimit-remaining'] === '0';
  if (status !== 429 || !isSpent) return undefined;
  const message = 'The OpenAlex quota is spent: its daily budget renews at midnight UTC.';
  return new SourceError('QUOTA_SPENT', message, { retryAt: readRetryAt(wait, new Date()) });
}

export const openAlexAdapter = defineService({
  name: 'openalex',
  description: "A search of OpenAlex's open index of scholarly works.",
  defaultUrl: 'https://api.openalex.org',
  formats,
  configSchema: z.strictObject({
    query: setting.text('Words to find; AND, OR, NOT and quotes are understood.'),
    apiKey: setting.apiKey('An OpenAlex key, which raises the daily budget.'),
    filter: setting.text('OpenAlex filters, as in is_oa:true.').optional(),
    sort: setting.sort('date'),
    maxItems: setting.maxItems(DEPTH),
  }),
  searchSettings: { sort: 'relevance' },
  read(visit) {
    const { query, apiKey, filter, sort } = visit.config;
    const credentials = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
    const client = new ServiceClient(visit, {
      formats,
      intervalMs: 10,
      credentials,
      explain: explainSpentBudget,
    });
    return harvest(visit, {
      pageSize: 100,
      depth: DEPTH,
      // Filtering by the day a record was made is for paying users, and records lag behind publication.
      overlapDays: 30,
      fetchPage: ({ size, cursor, since }) =>
        client.ask('works', {
          search: query,
          filter: [filter, since && `from_publication_date:${since}`].filter(Boolean).join(',') || undefined,
          sort: sort === 'date' ? 'publication_date:desc' : 'relevance_score:desc',
          per_page: size,
          cursor: cursor ?? '*',
        }),
    });
  },
});
