import { z } from 'zod';
import { defineAdapter, type Visit } from '../../adapter.js';
import { SourceError } from '../../source-error.js';
import { maxItemsSetting } from '../paging.js';
import { endpoint, type Page, ServiceClient } from '../scholarly/client.js';
import { type Batch, harvest, type Position } from '../scholarly/harvest.js';
import { apiKeySetting, parserOf, querySetting } from '../scholarly/parts.js';
import type { Work } from '../scholarly/results.js';
import { oaiFormats } from './results.js';

const PROTOCOL_PARAMETERS = ['verb', 'metadataPrefix', 'set', 'from', 'until', 'resumptionToken'];

const configSchema = z.strictObject({
  query: querySetting('Keeps only the records that have all these words.').optional(),
  apiKey: apiKeySetting(),
  set: z.string().trim().min(1).max(1000).optional().describe("One of the repository's sets."),
  from: z.iso.date().optional().describe('The first day of changes to gather, as 2024-03-31.'),
  maxItems: maxItemsSetting(100_000),
});
type Config = z.infer<typeof configSchema>;

function hasWords({ title, html, authors, tags }: Work, query = ''): boolean {
  const text = [title, html, authors, tags].join(' ').toLowerCase();
  return (query.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).every((word) => text.includes(word));
}

async function* read(visit: Visit<Config>): AsyncIterable<Batch> {
  const client = new ServiceClient(visit, {
    formats: oaiFormats,
    intervalMs: 0,
    // 503 with Retry-After is how a repository sets the pace of a long list.
    patienceMs: 60_000,
    alsoAnswersWith: 422,
  });
  // People paste the address of a whole request.
  const base = new URL(visit.url);
  const set = visit.config.set ?? base.searchParams.get('set') ?? undefined;
  const from = visit.config.from ?? base.searchParams.get('from') ?? undefined;
  for (const name of PROTOCOL_PARAMETERS) base.searchParams.delete(name);
  const ask = (parameters: Record<string, string | undefined>): Promise<Page> =>
    client.ask(endpoint(base.href, '', { verb: 'ListRecords', ...parameters }));

  async function fetchPage({ cursor, since, page }: Position): Promise<Page> {
    // Every repository takes whole days, so there is no need to ask for its granularity.
    const start = (): Promise<Page> => ask({ metadataPrefix: 'oai_dc', set, from: since ?? from });
    if (cursor === undefined) return start();
    return ask({ resumptionToken: cursor }).catch((error: unknown) => {
      // The last run's token has expired.
      if (page === 1 && error instanceof SourceError && error.fault === 'BAD_REPLY') return start();
      throw error;
    });
  }

  const listing = { pageSize: Infinity, depth: Infinity, overlapDays: 1, isArchive: true, fetchPage };
  for await (const batch of harvest(visit, listing)) {
    yield { ...batch, works: batch.works.filter((work) => hasWords(work, visit.config.query)) };
  }
}

export const oaiPmhAdapter = defineAdapter<Config>({
  name: 'oai-pmh',
  description: 'The records of a repository or journal that speaks OAI-PMH.',
  configSchema,
  source: { read },
  parser: parserOf(oaiFormats),
});
