import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import { crossrefSettings, listCrossref } from '../crossref/index.js';
import { endpoint, NoSuchRoute, ServiceClient } from '../scholarly/client.js';
import { type Batch, harvest, type Listing } from '../scholarly/harvest.js';
import { apiKeySetting, keywordSearch, parserOf } from '../scholarly/parts.js';
import { wileyFormats } from './results.js';

// Wiley has many DOI prefixes, but is one member of Crossref.
const WILEY_ONLY = 'member:311';
const CQL_INDEX = /\b(?:dc|cql)\.\w+ ?[=<>]/;

const configSchema = crossrefSettings.omit({ filter: true }).extend({
  apiKey: apiKeySetting(),
  route: z
    .enum(['auto', 'crossref', 'sru'])
    .default('auto')
    .describe("Crossref's records of Wiley's works, Wiley's own SRU search, or whichever the address has."),
});
type Config = z.infer<typeof configSchema>;

function toCql(query: string): string {
  if (CQL_INDEX.test(query)) return `(${query})`;
  const terms = query.match(/"[^"]+"|[^\s"]+/g) ?? [];
  return terms
    .filter((term) => term !== 'AND')
    .map((term) => `cql.anywhere="${term.replace(/["\\]/g, '')}"`)
    .join(' and ');
}

function listSru(visit: Visit<Config>): Listing {
  const client = new ServiceClient(visit, { formats: wileyFormats, intervalMs: 350 });
  return {
    pageSize: 20,
    depth: 2000,
    // Its dates are those of issues, padded to the start of the month.
    overlapDays: 60,
    fetchPage: ({ offset, size, since }) =>
      client.ask(
        endpoint(visit.url, 'action/sru', {
          query: toCql(visit.config.query) + (since ? ` and dc.date>${since}` : ''),
          startRecord: offset + 1,
          maximumRecords: size,
        }),
      ),
  };
}

async function* read(visit: Visit<Config>): AsyncIterable<Batch> {
  const { route } = visit.config;
  const { hostname, pathname } = new URL(visit.url);
  const isWileysOwn = `.${hostname}`.endsWith('.wiley.com') || /\/action(?:\/sru)?\/?$/.test(pathname);
  if (route === 'crossref' || (route === 'auto' && !isWileysOwn)) {
    try {
      // A key for Wiley is not for Crossref to see.
      const config = { ...visit.config, apiKey: undefined, filter: WILEY_ONLY };
      return yield* harvest(visit, listCrossref({ ...visit, config }));
    } catch (error) {
      if (route === 'crossref' || !(error instanceof NoSuchRoute)) throw error;
    }
  }
  yield* harvest(visit, listSru(visit));
}

export const wileyAdapter = defineAdapter<Config>({
  name: 'wiley',
  description: "A search of Wiley Online Library, through Crossref or Wiley's SRU service.",
  defaultUrl: 'https://api.crossref.org',
  configSchema,
  search: keywordSearch,
  source: { read },
  parser: parserOf(wileyFormats),
});
