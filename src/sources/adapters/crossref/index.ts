import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import { maxItemsSetting } from '../paging.js';
import { endpoint, ServiceClient } from '../scholarly/client.js';
import { harvest, type Listing } from '../scholarly/harvest.js';
import {
  apiKeySetting,
  emailSetting,
  keywordSearch,
  parserOf,
  querySetting,
  sortSetting,
} from '../scholarly/parts.js';
import { crossrefFormats } from './results.js';

const DEPTH = 10_000;
// Whole records are mostly their reference lists.
const FIELDS = 'DOI,URL,title,author,abstract,issued,created,container-title,link,subject';

export const crossrefSettings = z.strictObject({
  query: querySetting('Words to find. A work need not have them all.'),
  apiKey: apiKeySetting('A Metadata Plus token.'),
  email: emailSetting,
  filter: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .optional()
    .describe('Crossref filters, as in type:journal-article.'),
  // In order of date, works that share one word with the query would crowd out the rest.
  sort: sortSetting('relevance'),
  maxItems: maxItemsSetting(DEPTH),
});

export function listCrossref(visit: Visit<z.infer<typeof crossrefSettings>>): Listing {
  const { query, apiKey, email, filter, sort } = visit.config;
  const client = new ServiceClient(visit, {
    formats: crossrefFormats,
    intervalMs: 1000,
    credentials: apiKey ? { 'crossref-plus-api-token': `Bearer ${apiKey}` } : undefined,
  });
  return {
    pageSize: 500,
    depth: DEPTH,
    overlapDays: 2,
    fetchPage: ({ size, cursor, since }) =>
      client.ask(
        endpoint(visit.url, 'works', {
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
      ),
  };
}

export const crossrefAdapter = defineAdapter<z.infer<typeof crossrefSettings>>({
  name: 'crossref',
  description: 'A search of the works that publishers register with Crossref.',
  defaultUrl: 'https://api.crossref.org',
  configSchema: crossrefSettings,
  search: keywordSearch,
  source: { read: (visit) => harvest(visit, listCrossref(visit)) },
  parser: parserOf(crossrefFormats),
});
