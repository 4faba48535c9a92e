import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import type { WebReply, WebRequest } from '../../connection.js';
import { SourceError } from '../../source-error.js';
import { endpoint, keywordSearch, maxItemsSetting, readPages, type ResultPage } from '../paging.js';
import { requireSuccess } from '../require-success.js';
import { readResults } from './results.js';

const MAX_PAGE_SIZE = 50;
const MAX_REDIRECTS = 5;
const NO_SUCH_ROUTE = [404, 405];

const configSchema = z.strictObject({
  query: z.string().trim().min(1).max(1000).describe('Words to find.'),
  site: z
    .enum(['auto', 'api', 'legacy'])
    .default('auto')
    .describe('The JSON API, the result pages of an older copy, or whichever the site has.'),
  sort: z.enum(['date', 'relevance']).default('relevance').describe('Which results come first.'),
  maxItems: maxItemsSetting(10_000),
});
type CiteSeerVisit = Visit<z.infer<typeof configSchema>>;

/** Follows redirects itself, to see one to the archive without going there and to keep a POST a POST. */
async function ask(visit: CiteSeerVisit, url: URL, request: WebRequest = {}): Promise<WebReply> {
  let target = url;
  for (let redirects = 0; ; redirects += 1) {
    const reply = await visit.connection.connect(target.href, {
      ...request,
      followRedirects: false,
      signal: visit.signal,
    });
    const { location } = reply.headers;
    const next =
      location && reply.status >= 300 && reply.status < 400 ? URL.parse(location, target.href) : null;
    if (!next || redirects === MAX_REDIRECTS) return reply;
    if (`.${next.hostname}`.endsWith('.archive.org')) {
      throw new SourceError(
        'UNAVAILABLE',
        'CiteSeerX is unavailable: its address redirects to the Internet Archive.',
      );
    }
    target = next;
  }
}

function searchApi(visit: CiteSeerVisit, page: number): Promise<WebReply> {
  const { query, sort, maxItems } = visit.config;
  return ask(visit, endpoint(visit.url, 'api/search'), {
    method: 'POST',
    headers: { accept: 'application/json', 'content-type': 'application/json' },
    body: JSON.stringify({
      queryString: query,
      page,
      pageSize: Math.min(maxItems, MAX_PAGE_SIZE),
      sortBy: sort === 'date' ? 'Year' : 'Relevance',
      must_have_pdf: false,
    }),
  });
}

function searchLegacySite(visit: CiteSeerVisit, offset: number): Promise<WebReply> {
  const { query, sort } = visit.config;
  const url = endpoint(visit.url, 'search');
  const parameters = { q: query, t: 'doc', sort: sort === 'date' ? 'date' : 'rlv', start: String(offset) };
  url.search = new URLSearchParams(parameters).toString();
  return ask(visit, url);
}

async function search(visit: CiteSeerVisit, offset: number, page: number): Promise<ResultPage> {
  const { site } = visit.config;
  const fromApi = site === 'legacy' ? null : await searchApi(visit, page);
  const isLegacy = !fromApi || (site === 'auto' && NO_SUCH_ROUTE.includes(fromApi.status));
  const document = requireSuccess(isLegacy ? await searchLegacySite(visit, offset) : fromApi);
  const { items, total } = readResults(document);
  return { document, count: items.length, total };
}

export const citeSeerXAdapter = defineAdapter({
  name: 'citeseerx',
  description:
    'A search of CiteSeerX or a copy of it. The public service is reported offline since March 2026.',
  defaultUrl: 'https://citeseerx.ist.psu.edu',
  configSchema,
  search: keywordSearch,
  source: {
    read: (visit) =>
      readPages({
        maxItems: visit.config.maxItems,
        fetchPage: ({ offset, page }) => search(visit, offset, page),
      }),
  },
  parser: {
    parse: (document, config) => ({
      title: config && `CiteSeerX: ${config.query}`,
      items: readResults(document).items.slice(0, document.maxItems),
    }),
  },
});
