import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import type { WebReply } from '../../connection.js';
import { decodeText } from '../../formats/decode-text.js';
import { SourceError } from '../../source-error.js';
import { endpoint, keywordSearch, maxItemsSetting, readPages, type ResultPage } from '../paging.js';
import { requireSuccess } from '../require-success.js';
import { readResults } from './results.js';

const PAGE_SIZES = [10, 25, 50, 100];
// A key may search twice a second.
const MIN_INTERVAL_MS = 500;

const configSchema = z.strictObject({
  query: z.string().trim().min(1).max(250).describe('Words to find; AND, OR, NOT and quotes are understood.'),
  apiKey: z.string().trim().min(1).meta({ writeOnly: true, description: 'An Elsevier API key.' }),
  institutionToken: z.string().trim().min(1).optional().meta({
    writeOnly: true,
    description: "For access from outside the institution's network.",
  }),
  sort: z.enum(['date', 'relevance']).default('date').describe('Which results come first.'),
  maxItems: maxItemsSetting(6000),
});

/** The header is in seconds since 1970, but has been seen in milliseconds. */
function readQuotaReset(reply: WebReply): Date | undefined {
  const reset = Number(reply.headers['x-ratelimit-reset']);
  return reset > 0 ? new Date(reset < 1e11 ? reset * 1000 : reset) : undefined;
}

function requireResults(reply: WebReply): void {
  if (reply.headers['x-els-status']?.includes('QUOTA_EXCEEDED')) {
    const retryAt = readQuotaReset(reply);
    throw new SourceError('QUOTA_SPENT', "The API key's weekly ScienceDirect quota is spent.", { retryAt });
  }
  // The code in the body tells more than the status: a bad key has come with 503.
  const body = reply.status >= 400 ? decodeText(reply) : '';
  if (body.includes('APIKEY_INVALID')) {
    throw new SourceError('CREDENTIALS_REFUSED', 'ScienceDirect refused the API key.');
  }
  if (/AUTH(?:ENTIC|ORIZ)ATION_ERROR/.test(body)) {
    throw new SourceError(
      'CREDENTIALS_REFUSED',
      'ScienceDirect refused the API key: it is wrong, or has no access from this network without an institution token.',
    );
  }
  if (body.includes('INVALID_INPUT')) {
    throw new SourceError('BAD_REPLY', 'ScienceDirect could not understand the query.');
  }
  requireSuccess(reply);
}

async function search(visit: Visit<z.infer<typeof configSchema>>, offset: number): Promise<ResultPage> {
  const { query, apiKey, institutionToken, sort, maxItems } = visit.config;
  const url = endpoint(visit.url.replace(/\/content\/?$/, ''), 'content/search/sciencedirect');
  const show = PAGE_SIZES.find((size) => size >= maxItems - offset) ?? Math.max(...PAGE_SIZES);
  const reply = await visit.connection.connect(url.href, {
    method: 'PUT',
    headers: { accept: 'application/json', 'content-type': 'application/json' },
    credentials: {
      'x-els-apikey': apiKey,
      ...(institutionToken ? { 'x-els-insttoken': institutionToken } : {}),
    },
    body: JSON.stringify({ qs: query, display: { offset, show, sortBy: sort } }),
    minIntervalMs: MIN_INTERVAL_MS,
    signal: visit.signal,
  });
  requireResults(reply);
  const { items, total } = readResults(reply);
  // Without the headers, which can echo the key.
  const document = { url: reply.url, bytes: reply.bytes, contentType: reply.contentType };
  return { document, count: items.length, total };
}

export const scienceDirectAdapter = defineAdapter({
  name: 'sciencedirect',
  description: "A search of Elsevier's ScienceDirect. Needs an API key.",
  defaultUrl: 'https://api.elsevier.com/content',
  configSchema,
  search: keywordSearch,
  source: {
    read: (visit) =>
      readPages({ maxItems: visit.config.maxItems, fetchPage: ({ offset }) => search(visit, offset) }),
  },
  parser: {
    parse: (document, config) => ({
      title: config && `ScienceDirect: ${config.query}`,
      items: readResults(document).items.slice(0, document.maxItems),
    }),
  },
});
