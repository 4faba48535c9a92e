import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import { maxItemsSetting } from '../paging.js';
import { endpoint, ServiceClient } from '../scholarly/client.js';
import { harvest, type Listing } from '../scholarly/harvest.js';
import { apiKeySetting, keywordSearch, parserOf, querySetting, sortSetting } from '../scholarly/parts.js';
import { arxivFormats } from './results.js';

const DEPTH = 30_000;
const FIELD_PREFIX = /\b(?:ti|au|abs|co|jr|cat|rn|id|all|submittedDate):\S/;
const OPERATOR = /^(?:AND|OR|ANDNOT)$/;

const configSchema = z.strictObject({
  query: querySetting("Words that must all be found, or arXiv's own syntax, as in cat:cs.CL AND ti:parsing."),
  apiKey: apiKeySetting(),
  sort: sortSetting('date'),
  maxItems: maxItemsSetting(DEPTH),
});
type Config = z.infer<typeof configSchema>;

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

function list(visit: Visit<Config>): Listing {
  const client = new ServiceClient(visit, { formats: arxivFormats, intervalMs: 3000 });
  const query = toSearchQuery(visit.config.query);
  const nextYear = visit.startedAt.getUTCFullYear() + 1;
  return {
    pageSize: 500,
    depth: DEPTH,
    // A paper is listed days after its submission, and later still if moderators hold it.
    overlapDays: 14,
    fetchPage: ({ offset, size, since }) =>
      client.ask(
        endpoint(visit.url, 'api/query', {
          search_query: since
            ? `(${query}) AND submittedDate:[${since.replaceAll('-', '')}0000 TO ${nextYear}12312359]`
            : query,
          start: offset,
          max_results: Math.min(size, DEPTH - offset),
          sortBy: visit.config.sort === 'date' ? 'submittedDate' : 'relevance',
          sortOrder: 'descending',
        }),
      ),
  };
}

export const arxivAdapter = defineAdapter<Config>({
  name: 'arxiv',
  description: 'A search of the preprints on arXiv.',
  defaultUrl: 'https://export.arxiv.org/api/query',
  configSchema,
  search: keywordSearch,
  source: { read: (visit) => harvest(visit, list(visit)) },
  parser: parserOf(arxivFormats),
});
