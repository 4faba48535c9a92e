import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import type { WebReply } from '../../connection.js';
import { SourceError } from '../../source-error.js';
import { readRetryAt } from '../require-success.js';
import { maxItemsSetting } from '../paging.js';
import { endpoint, ServiceClient } from '../scholarly/client.js';
import { harvest, type Listing } from '../scholarly/harvest.js';
import { apiKeySetting, keywordSearch, parserOf, querySetting, sortSetting } from '../scholarly/parts.js';
import { openAlexFormats } from './results.js';

const DEPTH = 10_000;
// The limit per second is lifted at once; a longer wait is for the next day's budget.
const LONGEST_THROTTLE_SECONDS = 60;

const configSchema = z.strictObject({
  query: querySetting('Words to find; AND, OR, NOT and quotes are understood.'),
  apiKey: apiKeySetting('An OpenAlex key, which raises the daily budget.'),
  filter: z.string().trim().min(1).max(1000).optional().describe('OpenAlex filters, as in is_oa:true.'),
  sort: sortSetting('date'),
  maxItems: maxItemsSetting(DEPTH),
});
type Config = z.infer<typeof configSchema>;

function explainSpentBudget({ status, headers }: WebReply): SourceError | undefined {
  const wait = headers['retry-after'] ?? headers['x-ratelimit-reset'];
  const isLong = Number(wait) > LONGEST_THROTTLE_SECONDS;
  const isSpent = headers['retry-after'] ? isLong : headers['x-ratelimit-remaining'] === '0';
  if (status !== 429 || !isSpent) return undefined;
  return new SourceError(
    'QUOTA_SPENT',
    'The OpenAlex quota is spent: its daily budget renews at midnight UTC.',
    {
      retryAt: readRetryAt(wait, new Date()),
    },
  );
}

function list(visit: Visit<Config>): Listing {
  const { query, apiKey, filter, sort } = visit.config;
  const client = new ServiceClient(visit, {
    formats: openAlexFormats,
    intervalMs: 10,
    credentials: apiKey ? { authorization: `Bearer ${apiKey}` } : undefined,
    explain: explainSpentBudget,
  });
  return {
    pageSize: 100,
    depth: DEPTH,
    // Filtering by the day a record was made is for paying users, and records lag behind publication.
    overlapDays: 30,
    fetchPage: ({ size, cursor, since }) =>
      client.ask(
        endpoint(visit.url, 'works', {
          search: query,
          filter: [filter, since && `from_publication_date:${since}`].filter(Boolean).join(',') || undefined,
          sort: sort === 'date' ? 'publication_date:desc' : 'relevance_score:desc',
          per_page: size,
          cursor: cursor ?? '*',
        }),
      ),
  };
}

export const openAlexAdapter = defineAdapter<Config>({
  name: 'openalex',
  description: "A search of OpenAlex's open index of scholarly works.",
  defaultUrl: 'https://api.openalex.org',
  configSchema,
  search: keywordSearch,
  source: { read: (visit) => harvest(visit, list(visit)) },
  parser: parserOf(openAlexFormats),
});
