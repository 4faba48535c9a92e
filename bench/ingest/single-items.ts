import { setTimeout as sleep } from 'node:timers/promises';
import { median, type Options } from '../harness/compare.js';
import { feedXml } from '../harness/corpus.js';
import { serveFeeds } from '../harness/feed-server.js';
import { addFeeds, queueDrained, startGleaner } from '../harness/gleaner.js';
import { createDatabase, runSql } from '../harness/postgres.js';

const ARTICLES = 500;
const FULL_FEED = 50;

/** What an article costs from the scheduled fetch to its announcement, when its feed brings 50 and when it brings one. */
export async function compareSingleItems({ rounds, scale, words }: Options): Promise<void> {
  const articles = Math.ceil((ARTICLES * scale) / FULL_FEED) * FULL_FEED;
  const url = await createDatabase('single_items');
  const gleaner = await startGleaner(url);
  let feedsMade = 0;

  async function millisecondsPerArticle(items: number): Promise<number> {
    const feeds = await serveFeeds(
      Array.from({ length: articles / items }, () => feedXml(feedsMade++, items, words)),
    );
    await addFeeds(gleaner, feeds.urls);
    const before = gleaner.cpuSeconds();
    await runSql(url, 'update sources set next_run_at = now() where run_count = 0');
    while ((await runSql(url, 'select from sources where run_count = 0 limit 1')).length > 0) {
      await sleep(500);
    }
    await queueDrained(url);
    feeds.stop();
    return ((gleaner.cpuSeconds() - before) * 1000) / articles;
  }

  const rows: { inBatch: number; alone: number }[] = [];
  // The first round warms up.
  for (let round = 0; round <= rounds; round++) {
    const row = { inBatch: await millisecondsPerArticle(FULL_FEED), alone: await millisecondsPerArticle(1) };
    if (round > 0) rows.push(row);
  }
  const [indexed] = await runSql<{ count: number }>(url, 'select count(*)::int from search_entries');
  await gleaner.stop();
  if (indexed?.count !== 2 * articles * (rounds + 1)) {
    throw new Error(`Only ${indexed?.count} articles were indexed.`);
  }

  console.log(`\nCPU milliseconds for an article of ${words} words (median of the rounds)`);
  console.table({
    [`${FULL_FEED} to a feed`]: median(rows.map(({ inBatch }) => inBatch)).toFixed(2),
    'one to a feed': median(rows.map(({ alone }) => alone)).toFixed(2),
    ratio: median(rows.map(({ inBatch, alone }) => alone / inBatch)).toFixed(2),
  });
}
