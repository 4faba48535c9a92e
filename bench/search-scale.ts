// Usage: scripts/with-postgres.sh npm run bench:search
import { openApp } from '../src/app/open-app.js';
import { VISITOR } from '../src/accounts/index.js';
import { indexArticles, searchArticles } from '../src/audience/search/index.js';
import { readConfig } from '../src/platform/config.js';
import type { Context } from '../src/platform/index.js';
import { seededRandom, wordOfRank } from './harness/corpus.js';
import { cpuSeconds } from './harness/cpu.js';
import { postmasterPid } from './harness/postgres.js';

const BATCH = 5000;
const WORDS_PER_ARTICLE = 12;
const VOCABULARY_SIZE = 500;
const random = seededRandom(1);

/** Drawn by Zipf's law from the commonest `among`. */
function words(length: number, among: number): string {
  return Array.from({ length }, () => wordOfRank(Math.floor(among ** random()))).join(' ');
}

async function addBatch(ctx: Context): Promise<void> {
  const rows = await ctx.db.query<{ id: string }>(
    `insert into articles (origin, status, is_public, title, text, html, listed_at, created_at, updated_at)
     select 'GATHERED', 'GATHERED', true, '', text, '', now(), now(), now() from unnest($1::text[]) as text returning id`,
    [Array.from({ length: BATCH }, () => words(WORDS_PER_ARTICLE, VOCABULARY_SIZE))],
  );
  await indexArticles(ctx, { articleIds: rows.map(({ id }) => id) });
}

async function millisecondsEach(
  pids: number[],
  times: number,
  work: () => Promise<unknown>,
): Promise<string> {
  for (let done = 0; done < times / 4; done++) await work();
  const before = cpuSeconds(pids);
  for (let done = 0; done < times; done++) await work();
  return (((cpuSeconds(pids) - before) * 1000) / times).toFixed(2);
}

const url = process.env.TEST_DATABASE_URL;
if (!url) throw new Error('Run this through scripts/with-postgres.sh.');
const app = await openApp(readConfig({ DATABASE_URL: url }));
try {
  const pids = [process.pid, await postmasterPid()];
  const visitor = { ...app.ctx, actor: VISITOR };
  const search = (): ReturnType<typeof searchArticles<'title'>> =>
    searchArticles(visitor, { query: words(2, 20) }, ['title']);
  let stored = 0;
  for (const size of [20_000, 200_000]) {
    for (; stored < size; stored += BATCH) await addBatch(app.ctx);
    await app.ctx.db.query('vacuum analyze');
    const top = await millisecondsEach(pids, 3000, search);
    const counted = await millisecondsEach(pids, 8, async () => (await search()).count());
    console.log(`${size} articles: ${top} ms for the top 20, ${counted} ms with totalCount`);
  }
} finally {
  await app.close();
}
