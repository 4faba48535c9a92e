// How much one visitor can slow the others.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from '../harness/compare.js';
import { startGleaner, type Gleaner } from '../harness/gleaner.js';
import { createDatabase } from '../harness/postgres.js';
import { readUntil, type ReadTimes } from '../harness/steady-reads.js';
import { withArchive } from '../ingest/import.js';
import { LOADS, SUBSCRIPTIONS } from './loads.js';

const STORED = 20_000;
const WORDS = 150;
/** In which a load uses up the stalls that any client is forgiven. They are reported apart. */
const FIRST_SECONDS = 3;

type Row = Record<string, number>;

/** Each load comes from an address of its own, as a proxy on this machine would report it. */
async function underLoad(
  gleaner: Gleaner,
  load: { name: string; number: number; prepare(): Promise<void> },
  read: (seconds?: number) => Promise<ReadTimes>,
): Promise<Row> {
  console.error(`${load.name}…`);
  const client = fork(new URL('heavy-client.ts', import.meta.url), [
    gleaner.origin,
    load.name,
    `192.0.2.${load.number}`,
  ]);
  const ended = once(client, 'exit');
  const nextMessage = (): Promise<unknown[]> =>
    Promise.race([
      once(client, 'message'),
      ended.then(() => Promise.reject(new Error(`${load.name} ended.`))),
    ]);
  await nextMessage();
  await load.prepare();
  const atFirst = await read(FIRST_SECONDS);
  const times = await read();
  client.send('counts');
  const [counts] = await nextMessage();
  client.kill();
  await ended;
  return { 'first p99 ms': atFirst['p99 ms'], ...times, ...(counts as Row) };
}

export async function timeSharing({ rounds, seconds, scale, only, stores, keep }: Options): Promise<void> {
  const count = Math.ceil(STORED * scale);
  const names = [...Object.keys(LOADS), SUBSCRIPTIONS.name].filter((name) => new RegExp(only).test(name));
  for (const store of ['PostgreSQL', 'embedded'].filter((name) => new RegExp(stores, 'i').test(name))) {
    const url = store === 'PostgreSQL' ? await createDatabase('sharing') : undefined;
    const kept = keep && !url ? { GLEANER_DATA_DIR: join(keep, `sharing ${count}`) } : undefined;
    const gleaner = await startGleaner(url, { GLEANER_CACHE_MB: '0', ...kept });
    const database = url ? { DATABASE_URL: url } : (kept ?? { GLEANER_DATA_DIR: gleaner.dataDir });
    const stored = await countArticles(gleaner);
    if (stored === 0) {
      await withArchive({ first: 0, count, words: WORDS }, database, (runImport) => runImport());
    }
    await untilIdle(gleaner);
    const read = (duration = rounds * seconds): Promise<ReadTimes> =>
      readUntil(sleep(duration * 1000), gleaner);
    await read();
    const idle = await read();
    const rows: Record<string, Row> = { idle };
    for (const [position, name] of names.entries()) {
      const arrivals = {
        first: stored || count,
        count: SUBSCRIPTIONS.arrivals,
        words: WORDS,
        publishedAt: new Date(),
      };
      const prepare = async (): Promise<void> => {
        if (name === SUBSCRIPTIONS.name) await withArchive(arrivals, database, (runImport) => runImport());
      };
      const row = await underLoad(gleaner, { name, number: position + 1, prepare }, read);
      rows[name] = { ...row, 'times idle': Number(((row['p99 ms'] ?? NaN) / idle['p99 ms']).toFixed(1)) };
      await untilIdle(gleaner);
    }
    await gleaner.stop();
    console.log(`\nOther clients' reads beside one heavy visitor: ${store}, ${count} articles, cache off`);
    console.table(rows);
  }
}

async function countArticles(gleaner: Gleaner): Promise<number> {
  const { articles } = await gleaner.ask<{ articles: { totalCount: number } }>(
    '{ articles(filter: { includeDuplicates: true }) { totalCount } }',
  );
  return articles.totalCount;
}

/** Until no job runs, and the server has finished what its timers and the last load started. */
async function untilIdle(gleaner: Gleaner): Promise<void> {
  for (;;) {
    const before = gleaner.cpuSeconds();
    await sleep(1000);
    const { jobs } = await gleaner.asAdmin<{ jobs: { totalCount: number } }>(
      '{ jobs(status: RUNNING) { totalCount } }',
    );
    if (jobs.totalCount === 0 && gleaner.cpuSeconds() - before < 0.1) return;
  }
}
