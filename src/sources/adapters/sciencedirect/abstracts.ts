import { chunk } from 'es-toolkit/array';
import type { Visit } from '../../adapter.js';
import { SourceError } from '../../source-error.js';
import { NoSuchRoute, type Page } from '../scholarly/client.js';
import { type Batch, readList } from '../scholarly/harvest.js';
import type { Work } from '../scholarly/results.js';

// Keeps a run well within its time; the rest wait for the next.
const RECORDS_PER_RUN = 500;
const FAILURES_IN_A_ROW = 3;
const MAX_OWED = 10_000;
// Small, so that a preview need not wait for a whole page of records.
const BATCH_SIZE = 25;

function combine(hit: Work, record: Work | undefined): Work {
  if (!record) return hit;
  const { html, tags, authors, publishedAt, datePrecision } = record;
  // A search spells names out but may leave some out; it also pads dates.
  const hasMoreAuthors = (authors?.length ?? 0) > (hit.authors?.length ?? 0);
  return {
    ...hit,
    html,
    tags,
    ...(hasMoreAuthors && { authors }),
    ...(publishedAt && { publishedAt, datePrecision }),
  };
}

/** Fetches each hit's record, and remembers those that could not be had for a later run. */
export class Abstracts {
  private readonly owed: Set<string>;
  private readonly owedBefore: string[];
  private allowance = RECORDS_PER_RUN;
  private failures = 0;

  constructor(
    private readonly visit: Visit,
    private readonly fetchRecord: (pii: string) => Promise<Page>,
  ) {
    this.owedBefore = readList(visit.memory.owed);
    this.owed = new Set(this.owedBefore);
  }

  async *addTo(batches: AsyncIterable<Batch>): AsyncIterable<Batch> {
    for await (const batch of batches) {
      // A note on the run, with no hits.
      if (batch.parsed) yield batch;
      for (const hits of chunk(batch.works, BATCH_SIZE)) {
        const works: Work[] = [];
        for (const hit of hits) {
          works.push(hit.externalId ? combine(hit, (await this.fetch(hit.externalId))?.items[0]) : hit);
        }
        yield { ...batch, works };
      }
    }
    for (const pii of this.owedBefore) {
      const page = await this.fetch(pii);
      // A record with no title would replace the stored hit with less.
      if (page) yield { ...page.document, works: page.items.filter((item) => item.title && item.externalId) };
    }
    this.visit.memory.owed = [...this.owed].slice(-MAX_OWED).join(' ');
  }

  private async fetch(pii: string): Promise<Page | undefined> {
    this.owed.add(pii);
    if (this.allowance === 0 || this.failures === FAILURES_IN_A_ROW) return undefined;
    this.allowance -= 1;
    this.owed.delete(pii);
    try {
      const page = await this.fetchRecord(pii);
      this.failures = 0;
      return page;
    } catch (error) {
      if (!(error instanceof SourceError) || this.visit.signal.aborted) throw error;
      // There is no such record, or the key may not read it: asking again would not help.
      if (error instanceof NoSuchRoute || error.fault === 'CREDENTIALS_REFUSED') return undefined;
      this.owed.add(pii);
      this.failures += 1;
      if (error.fault === 'QUOTA_SPENT' || error.fault === 'RATE_LIMITED') this.allowance = 0;
      return undefined;
    }
  }
}
