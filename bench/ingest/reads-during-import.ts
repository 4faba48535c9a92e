import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from '../harness/compare.js';
import { seededRandom } from '../harness/corpus.js';
import { startGleaner, type Gleaner } from '../harness/gleaner.js';
import { createDatabase } from '../harness/postgres.js';
import { withArchive } from './import.js';

const STORED_BEFORE = 500;
const IMPORTED = 100_000;
const MS_BETWEEN_READS = 10;
const CARD = 'id title publishedAt byline source { name } categories { name }';

/** Reads at a steady pace, whether or not the last one is answered, so that a stall counts for every read it hits. */
async function readUntil(done: Promise<unknown>, gleaner: Gleaner): Promise<Record<string, number>> {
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

export async function timeReadsDuringImport({ rounds, seconds, scale, words }: Options): Promise<void> {
  const rows: Record<string, object> = {};
  const databases = { PostgreSQL: await createDatabase('reads_during_import'), Embedded: undefined };
  for (const [name, url] of Object.entries(databases)) {
    const gleaner = await startGleaner(url, { GLEANER_CACHE_MB: '0' });
    const database = url ? { DATABASE_URL: url } : { GLEANER_DATA_DIR: gleaner.dataDir };
    await withArchive({ first: 0, count: STORED_BEFORE, words }, database, (runImport) => runImport());
    const readIdle = (): Promise<object> => readUntil(sleep(rounds * seconds * 1000), gleaner);
    await readIdle();
    rows[`${name}, idle`] = await readIdle();
    rows[`${name}, importing`] = await withArchive(
      { first: STORED_BEFORE, count: Math.ceil(IMPORTED * scale), words },
      database,
      (runImport) => readUntil(runImport(), gleaner),
    );
    await gleaner.stop();
  }
  console.log(`\nReads while ${Math.ceil(IMPORTED * scale)} articles are imported, cache off`);
  console.table(rows);
}
