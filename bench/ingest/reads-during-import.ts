import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from '../harness/compare.js';
import { startGleaner } from '../harness/gleaner.js';
import { createDatabase } from '../harness/postgres.js';
import { readUntil, STORED_BEFORE } from '../harness/steady-reads.js';
import { withArchive } from './import.js';

const IMPORTED = 100_000;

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
