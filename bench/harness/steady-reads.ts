import { seededRandom } from './corpus.js';
import type { Gleaner } from './gleaner.js';

/** The articles that the reads ask for by id. */
export const STORED_BEFORE = 500;
const MS_BETWEEN_READS = 10;
const CARD = 'id title publishedAt byline source { name } categories { name }';

export type ReadTimes = Record<'reads' | 'p50 ms' | 'p99 ms' | 'slowest ms', number>;

/** Reads at a steady pace, whether or not the last one is answered, so that a stall counts for every read it hits. */
export async function readUntil(done: Promise<unknown>, gleaner: Gleaner): Promise<ReadTimes> {
  const random = seededRandom(1);
  async function timeRead(): Promise<number> {
    const startedAt = performance.now();
    const id = Math.ceil(random() * STORED_BEFORE);
    if (random() < 0.5) await gleaner.ask(`{ articles { nodes { ${CARD} } } }`);
    else await gleaner.ask(`query ($id: ID!) { article(id: $id) { ${CARD} html } }`, { id });
    return performance.now() - startedAt;
  }

  const reads: Promise<number>[] = [];
  const pace = setInterval(() => reads.push(timeRead()), MS_BETWEEN_READS);
  await done.finally(() => clearInterval(pace));
  const times = (await Promise.all(reads)).sort((one, other) => one - other);
  const at = (share: number): number => Number(times[Math.ceil(times.length * share) - 1]?.toFixed(1));
  return { reads: times.length, 'p50 ms': at(0.5), 'p99 ms': at(0.99), 'slowest ms': at(1) };
}
