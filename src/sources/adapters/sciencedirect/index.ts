import { z } from 'zod';
import type { WebReply } from '../../connection.js';
import { SourceError } from '../../source-error.js';
import { type Page, ServiceClient } from '../scholarly/client.js';
import { defineService } from '../scholarly/define.js';
import { harvest } from '../scholarly/harvest.js';
import * as setting from '../settings.js';
import { withAbstracts } from './abstracts.js';
import { formats } from './results.js';

const DEPTH = 6000;
const PAGE_SIZES = [10, 25, 50, 100];
const SEARCH_INTERVAL_MS = 500;
const RECORD_INTERVAL_MS = 100;

const secret = z.string().trim().min(1).meta({ writeOnly: true });

function explainSpentQuota({ headers }: WebReply): SourceError | undefined {
  if (!headers['x-els-status']?.includes('QUOTA_EXCEEDED')) return undefined;
  // In seconds since 1970, but it has been seen in milliseconds.
  const reset = Number(headers['x-ratelimit-reset']);
  const retryAt = reset > 0 ? new Date(reset < 1e11 ? reset * 1000 : reset) : undefined;
  return new SourceError('QUOTA_SPENT', "The API key's weekly ScienceDirect quota is spent.", { retryAt });
}

export const scienceDirectAdapter = defineService({
  name: 'sciencedirect',
  description: "A search of Elsevier's ScienceDirect. Needs an API key.",
  defaultUrl: 'https://api.elsevier.com/content',
  formats,
  configSchema: z.strictObject({
    query: setting.text('Words to find; AND, OR, NOT and quotes are understood.', 250),
    apiKey: secret.describe('An Elsevier API key.'),
    institutionToken: secret.describe("For access from outside the institution's network.").optional(),
    abstracts: z
      .boolean()
      .default(true)
      .describe('Whether to fetch abstracts, at one request for each result.'),
    sort: setting.sort('date'),
    maxItems: setting.maxItems(DEPTH),
  }),
  // Somebody is waiting, and each abstract would take a request.
  searchSettings: { sort: 'relevance', abstracts: false },
  read(visit) {
    const { query, apiKey, institutionToken, sort, abstracts } = visit.config;
    const client = new ServiceClient(visit, {
      formats,
      base: visit.url.replace(/\/search(?:\/sciencedirect)?\/?$/, ''),
      intervalMs: SEARCH_INTERVAL_MS,
      credentials: {
        'x-els-apikey': apiKey,
        ...(institutionToken && { 'x-els-insttoken': institutionToken }),
      },
      explain: explainSpentQuota,
    });
    const hits = harvest(visit, {
      pageSize: Math.max(...PAGE_SIZES),
      depth: DEPTH,
      overlapDays: 2,
      fetchPage: ({ offset, size, since }) =>
        client.askInJson('PUT', 'content/search/sciencedirect', {
          qs: query,
          loadedAfter: since && `${since}T00:00:00Z`,
          display: { offset, show: PAGE_SIZES.find((allowed) => allowed >= size), sortBy: sort },
        }),
    });
    const request = { headers: { accept: 'application/json' }, minIntervalMs: RECORD_INTERVAL_MS };
    const askForRecord = (pii: string): Promise<Page> =>
      client.ask(`content/article/pii/${pii}`, { view: 'META_ABS' }, request);
    return abstracts ? withAbstracts(visit, hits, askForRecord) : hits;
  },
});
