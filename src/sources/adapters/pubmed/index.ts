import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import { maxItemsSetting } from '../paging.js';
import { endpoint, type Page, ServiceClient } from '../scholarly/client.js';
import { type Batch, harvest } from '../scholarly/harvest.js';
import {
  apiKeySetting,
  emailSetting,
  keywordSearch,
  parserOf,
  querySetting,
  sortSetting,
} from '../scholarly/parts.js';
import { pubMedFormats } from './results.js';

const DEPTH = 9999;

const configSchema = z.strictObject({
  query: querySetting("Words to find, in PubMed's syntax, as in asthma[mesh] AND children."),
  apiKey: apiKeySetting('An NCBI key, which allows ten requests a second in place of three.'),
  email: emailSetting,
  sort: sortSetting('date'),
  maxItems: maxItemsSetting(DEPTH),
});
type Config = z.infer<typeof configSchema>;

async function* read(visit: Visit<Config>): AsyncIterable<Batch> {
  const { query, apiKey, email, sort } = visit.config;
  const client = new ServiceClient(visit, { formats: pubMedFormats, intervalMs: apiKey ? 100 : 334 });
  const base = visit.url.replace(/\/e(?:search|fetch)\.fcgi\/?$/, '');
  const common = { db: 'pubmed', tool: 'gleaner', email, api_key: apiKey || undefined };
  const ask = (utility: string, parameters: Record<string, string | number | undefined>): Promise<Page> =>
    client.ask(endpoint(base, `entrez/eutils/${utility}.fcgi`, { ...common, ...parameters }));

  const searches = harvest(visit, {
    // More ids than this do not fit the address of a fetch.
    pageSize: 200,
    depth: DEPTH,
    overlapDays: 3,
    fetchPage: ({ offset, size, since }) =>
      ask('esearch', {
        term: query,
        retmode: 'json',
        retstart: offset,
        retmax: Math.min(size, DEPTH - offset),
        // With no order given, the latest additions come first.
        sort: sort === 'relevance' ? sort : undefined,
        // One bound without the other is ignored.
        ...(since && { datetype: 'edat', mindate: since.replaceAll('-', '/'), maxdate: '3000/01/01' }),
      }),
  });
  for await (const search of searches) {
    // A note on the run, with no ids to fetch.
    if (search.parsed) {
      yield search;
      continue;
    }
    const ids = search.works.map((work) => work.externalId);
    const { document, items } = await ask('efetch', { retmode: 'xml', id: ids.join(',') });
    // A fetch need not keep the search's order.
    const byId = new Map(items.map((item) => [item.externalId, item]));
    yield { ...document, works: ids.flatMap((id) => byId.get(id) ?? []) };
  }
}

export const pubMedAdapter = defineAdapter<Config>({
  name: 'pubmed',
  description: "A search of PubMed's biomedical literature.",
  defaultUrl: 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils',
  configSchema,
  search: keywordSearch,
  source: { read },
  parser: parserOf(pubMedFormats),
});
