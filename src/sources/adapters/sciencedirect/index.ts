import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import type { WebReply } from '../../connection.js';
import { SourceError } from '../../source-error.js';
import { maxItemsSetting } from '../paging.js';
import { endpoint, ServiceClient } from '../scholarly/client.js';
import { type Batch, harvest } from '../scholarly/harvest.js';
import { keywordSearch, parserOf, querySetting, sortSetting } from '../scholarly/parts.js';
import { Abstracts } from './abstracts.js';
import { scienceDirectFormats } from './results.js';

const DEPTH = 6000;
const PAGE_SIZES = [10, 25, 50, 100];
const SEARCH_INTERVAL_MS = 500;
const RECORD_INTERVAL_MS = 100;

const configSchema = z.strictObject({
  query: querySetting('Words to find; AND, OR, NOT and quotes are understood.', 250),
  apiKey: z.string().trim().min(1).meta({ writeOnly: true, description: 'An Elsevier API key.' }),
  institutionToken: z.string().trim().min(1).optional().meta({
    writeOnly: true,
    description: "For access from outside the institution's network.",
  }),
  abstracts: z
    .boolean()
    .default(true)
    .describe('Whether to fetch abstracts, at one request for each result.'),
  sort: sortSetting('date'),
  maxItems: maxItemsSetting(DEPTH),
});
type Config = z.infer<typeof configSchema>;

function explainSpentQuota({ headers }: WebReply): SourceError | undefined {
  if (!headers['x-els-status']?.includes('QUOTA_EXCEEDED')) return undefined;
  // In seconds since 1970, but it has been seen in milliseconds.
  const reset = Number(headers['x-ratelimit-reset']);
  const retryAt = reset > 0 ? new Date(reset < 1e11 ? reset * 1000 : reset) : undefined;
  return new SourceError('QUOTA_SPENT', "The API key's weekly ScienceDirect quota is spent.", { retryAt });
}

function read(visit: Visit<Config>): AsyncIterable<Batch> {
  const { query, apiKey, institutionToken, sort } = visit.config;
  const base = visit.url.replace(/\/search(?:\/sciencedirect)?\/?$/, '');
  const client = new ServiceClient(visit, {
    formats: scienceDirectFormats,
    intervalMs: SEARCH_INTERVAL_MS,
    credentials: { 'x-els-apikey': apiKey, ...(institutionToken && { 'x-els-insttoken': institutionToken }) },
    explain: explainSpentQuota,
  });
  const hits = harvest(visit, {
    pageSize: Math.max(...PAGE_SIZES),
    depth: DEPTH,
    overlapDays: 2,
    fetchPage: ({ offset, size, since }) =>
      client.ask(endpoint(base, 'content/search/sciencedirect'), {
        method: 'PUT',
        headers: { accept: 'application/json', 'content-type': 'application/json' },
        body: JSON.stringify({
          qs: query,
          loadedAfter: since && `${since}T00:00:00Z`,
          display: { offset, show: PAGE_SIZES.find((allowed) => allowed >= size), sortBy: sort },
        }),
      }),
  });
  if (!visit.config.abstracts) return hits;
  return new Abstracts(visit, (pii) =>
    client.ask(endpoint(base, `content/article/pii/${pii}`, { view: 'META_ABS' }), {
      headers: { accept: 'application/json' },
      minIntervalMs: RECORD_INTERVAL_MS,
    }),
  ).addTo(hits);
}

export const scienceDirectAdapter = defineAdapter<Config>({
  name: 'sciencedirect',
  description: "A search of Elsevier's ScienceDirect. Needs an API key.",
  defaultUrl: 'https://api.elsevier.com/content',
  configSchema,
  // Somebody is waiting, and each abstract would take a request.
  search: {
    configFor: (query, maxItems) => ({ ...keywordSearch.configFor(query, maxItems), abstracts: false }),
  },
  source: { read },
  parser: parserOf(scienceDirectFormats),
});
