import { availableParallelism } from 'node:os';
import type { Options } from '../harness/compare.js';
import { cpuSeconds } from '../harness/cpu.js';
import { createDatabase, postmasterPid } from '../harness/postgres.js';
import { withArchive } from './import.js';
import { serveGeneratedFeeds, startGleanerSteps, timeSteps } from './steps.js';

const FEEDS_PER_ROUND = 20;
const IMPORTED = 10_000;

export async function timeAnalysis({ rounds, scale, words, store }: Options): Promise<void> {
  const database = { DATABASE_URL: await createDatabase('analysis') };
  await withArchive({ first: 0, count: store, words }, database, (runImport) => runImport());

  const count = Math.ceil(FEEDS_PER_ROUND * scale);
  const feeds = await serveGeneratedFeeds(count * (rounds + 1), words);
  const gleaner = await startGleanerSteps(database.DATABASE_URL);
  await gleaner.call('dropJobs');
  const rows: object[] = [];
  while (feeds.urls.length > 0) rows.push(await timeSteps(gleaner, feeds.urls.splice(0, count)));
  await gleaner.stop();
  feeds.stop();
  console.log(`\nFeeds of ${words}-word items, on a store of ${store} (per CPU-second, in each round)`);
  // The first round only warms up.
  console.table(rows.slice(1));

  const archive = { first: store, count: Math.ceil(IMPORTED * scale), words };
  const pids = [process.pid, await postmasterPid()];
  await withArchive(archive, database, async (runImport) => {
    const [cpuBefore, startedAt] = [cpuSeconds(pids), performance.now()];
    await runImport();
    const [cpu, seconds] = [cpuSeconds(pids) - cpuBefore, (performance.now() - startedAt) / 1000];
    console.log(
      `gleaner import of ${archive.count}: ${Math.round(archive.count / cpu)} per CPU-second, ` +
        `${Math.round(archive.count / seconds)} per second, ` +
        `${(cpu / seconds).toFixed(2)} of ${availableParallelism()} cores busy`,
    );
  });
}
