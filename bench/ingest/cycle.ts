import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from '../harness/compare.js';
import { feedXml } from '../harness/corpus.js';
import { serveFeeds } from '../harness/feed-server.js';
import { addFeeds, queueDrained, startGleaner } from '../harness/gleaner.js';
import { createDatabase, runSql } from '../harness/postgres.js';

const FEEDS = 5000;
const CYCLES = ['Every item new', 'Nothing changed'];

function peakMegabytes(pid: number): number {
  const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return Math.round(Number(kilobytes) / 1024);
}

/** Makes all feeds fall due at once, and leaves the rest to the server's timers and queue. */
export async function timeCycle({ scale, words, items }: Options): Promise<void> {
  const count = Math.ceil(FEEDS * scale);
  const feeds = await serveFeeds(Array.from({ length: count }, (_, feed) => feedXml(feed, items, words)));
  const url = await createDatabase('cycle');
  const gleaner = await startGleaner(url);
  console.error(`Adding ${count} feeds…`);
  await addFeeds(gleaner, feeds.urls);

  const rows: Record<string, object> = {};
  for (const [runsBefore, cycle] of CYCLES.entries()) {
    console.error(`${cycle}…`);
    const [cpuBefore, startedAt] = [gleaner.cpuSeconds(), performance.now()];
    const secondsSoFar = (): number => Math.round((performance.now() - startedAt) / 1000);
    await runSql(url, 'update sources set next_run_at = now()');
    const waiting = `select from sources where run_count = ${runsBefore} limit 1`;
    while ((await runSql(url, waiting)).length > 0) await sleep(500);
    const gathered = secondsSoFar();
    await queueDrained(url);
    rows[cycle] = {
      'gathered after s': gathered,
      'all done after s': secondsSoFar(),
      'CPU s': Math.round(gleaner.cpuSeconds() - cpuBefore),
      'server peak MB': peakMegabytes(gleaner.pid),
    };
  }

  const [outcome] = await runSql<{ finished: number; failed: number }>(
    url,
    `select (select count(*)::int from source_runs where error is not null) as failed, count(*)::int as finished
     from articles a join search_entries e on e.article_id = a.id where a.story_id is not null`,
  );
  await gleaner.stop();
  feeds.stop();
  if (outcome?.failed !== 0 || outcome.finished !== count * items) {
    throw new Error(`The cycle left work undone: ${JSON.stringify(outcome)}`);
  }
  console.log(`\nA scheduled cycle of ${count} feeds with ${items} items of ${words} words`);
  console.table(rows);
}
