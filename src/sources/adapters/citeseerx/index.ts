import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import type { WebReply, WebRequest } from '../../connection.js';
import { SourceError } from '../../source-error.js';
import { maxItemsSetting } from '../paging.js';
import { endpoint, NoSuchRoute, type Page, ServiceClient } from '../scholarly/client.js';
import { harvest, type Listing, type Position } from '../scholarly/harvest.js';
import { apiKeySetting, keywordSearch, parserOf, querySetting, sortSetting } from '../scholarly/parts.js';
import { citeSeerXFormats } from './results.js';

const DEPTH = 10_000;
const MAX_REDIRECTS = 5;

const configSchema = z.strictObject({
  query: querySetting('Words to find.'),
  apiKey: apiKeySetting('The token of a copy that wants one.'),
  site: z
    .enum(['auto', 'api', 'legacy'])
    .default('auto')
    .describe('The JSON API, the result pages of an older copy, or whichever the site has.'),
  sort: sortSetting('relevance'),
  maxItems: maxItemsSetting(DEPTH),
});
type Config = z.infer<typeof configSchema>;

/** Follows redirects itself, to see one to the archive without going there and to keep a POST a POST. */
async function connect(visit: Visit, url: string, request: WebRequest = {}): Promise<WebReply> {
  let target = new URL(url);
  let { credentials } = request;
  for (let redirects = 0; ; redirects += 1) {
    const reply = await visit.connection.connect(target.href, {
      ...request,
      credentials,
      followRedirects: false,
    });
    const { location } = reply.headers;
    const next =
      location && reply.status >= 300 && reply.status < 400 ? URL.parse(location, target.href) : null;
    if (!next || redirects === MAX_REDIRECTS) return reply;
    if (`.${next.hostname}`.endsWith('.archive.org')) {
      throw new SourceError(
        'UNAVAILABLE',
        'CiteSeerX is unavailable: its address redirects to the Internet Archive. Try OpenAlex or arXiv.',
      );
    }
    if (next.origin !== target.origin) credentials = undefined;
    target = next;
  }
}

function list(visit: Visit<Config>): Listing {
  const { query, apiKey, sort } = visit.config;
  let { site } = visit.config;
  const base = visit.url.replace(/(?:\/api)?(?:\/search)?\/?$/, '');
  const client = new ServiceClient(visit, {
    formats: citeSeerXFormats,
    intervalMs: 300,
    credentials: apiKey ? { token: apiKey } : undefined,
    connection: { connect: (url, request) => connect(visit, url, request) },
  });

  // With no date to filter by, only this order brings new works to the top for later runs.
  const isByDate = sort === 'date' || visit.memory.since !== undefined;

  const searchApi = ({ page, size }: Position): Promise<Page> =>
    client.ask(endpoint(base, 'api/search'), {
      method: 'POST',
      headers: { accept: 'application/json', 'content-type': 'application/json' },
      body: JSON.stringify({
        queryString: query,
        page,
        pageSize: size,
        sortBy: isByDate ? 'Year' : 'Relevance',
        must_have_pdf: false,
      }),
    });

  async function fetchPage(position: Position): Promise<Page> {
    try {
      if (site !== 'legacy') return await searchApi(position);
    } catch (error) {
      if (site === 'api' || !(error instanceof NoSuchRoute)) throw error;
      site = 'legacy';
    }
    const order = isByDate ? 'date' : 'rlv';
    return client.ask(endpoint(base, 'search', { q: query, t: 'doc', sort: order, start: position.offset }));
  }

  return { pageSize: 50, depth: DEPTH, fetchPage };
}

export const citeSeerXAdapter = defineAdapter<Config>({
  name: 'citeseerx',
  description:
    'A search of CiteSeerX or a copy of it. The public service is reported offline since March 2026.',
  defaultUrl: 'https://citeseerx.ist.psu.edu',
  configSchema,
  search: keywordSearch,
  source: { read: (visit) => harvest(visit, list(visit)) },
  parser: parserOf(citeSeerXFormats),
});
