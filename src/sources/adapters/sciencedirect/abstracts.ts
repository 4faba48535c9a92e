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
export async function* withAbstracts(
  visit: Visit,
  batches: AsyncIterable<Batch>,
  askForRecord: (pii: string) => Promise<Page>,
): AsyncIterable<Batch> {
  const owedBefore = readList(visit.memory.owed);
  const owed = new Set(owedBefore);
  let allowance = RECORDS_PER_RUN;
  let failures = 0;

  async function fetchRecord(pii: string): Promise<Page | undefined> {
    owed.add(pii);
    if (allowance === 0 || failures === FAILURES_IN_A_ROW) return undefined;
    allowance -= 1;
    owed.delete(pii);
    try {
      const page = await askForRecord(pii);
      failures = 0;
      return page;
    } catch (error) {
      if (!(error instanceof SourceError) || visit.signal.aborted) throw error;
      // There is no such record, or the key may not read it: asking again would not help.
      if (error instanceof NoSuchRoute || error.fault === 'CREDENTIALS_REFUSED') return undefined;
      owed.add(pii);
      failures += 1;
      if (error.fault === 'QUOTA_SPENT' || error.fault === 'RATE_LIMITED') allowance = 0;
      return undefined;
    }
  }

  for await (const batch of batches) {
    // A note on the run, with no hits.
    if (batch.parsed) yield batch;
    for (const hits of chunk(batch.works, BATCH_SIZE)) {
      const works: Work[] = [];
      for (const hit of hits) {
        works.push(hit.externalId ? combine(hit, (await fetchRecord(hit.externalId))?.items[0]) : hit);
      }
      yield { ...batch, works };
    }
  }
  for (const pii of owedBefore) {
    const page = await fetchRecord(pii);
    // A record with no title would replace the stored hit with less.
    if (page) yield { ...page.document, works: page.items.filter((item) => item.title && item.externalId) };
  }
  visit.memory.owed = [...owed].slice(-MAX_OWED).join(' ');
}
