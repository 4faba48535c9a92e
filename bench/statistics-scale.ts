// Usage: scripts/with-postgres.sh npm run bench:statistics
import { openApp } from '../src/app/open-app.js';
import * as statistics from '../src/audience/statistics/index.js';
import { readConfig } from '../src/platform/config.js';
import { cpuSeconds } from './harness/cpu.js';
import { postmasterPid } from './harness/postgres.js';

const ARTICLES = 200_000;
const RUNS = 3;
const YEAR_MS = 365 * 86_400_000;

/** A year of articles of 1.5 kB, each with ten keywords and ten entities, read on five days and half of them voted on. */
const FILL = `
  select setseed(0);
  insert into users (email, name, role, password_hash, disabled, created_at)
    select n || '@example.org', 'Reader', 'READER', '', false, now() from generate_series(1, 500) n;
  insert into categories (name) select 'Category ' || n from generate_series(1, 20) n;
  insert into entities (key, name, types) select 'name:' || n, 'Name ' || n, '{PERSON}' from generate_series(1, 20000) n;
  insert into articles (origin, status, is_public, title, text, html, listed_at, created_at, updated_at, tonality,
      source_ids, category_ids, category_lineage_ids, keywords)
    select 'GATHERED', 'GATHERED', true, '', repeat('x', 700), repeat('x', 700),
      now() - interval '365 days' * (1 - n::float8 / ${ARTICLES}), now(), now(), 'NEUTRAL',
      array[1 + n % 200], array[1 + n % 20], array[1 + n % 20],
      array(select 'word' || floor(20000 ^ random()) from generate_series(n, n + 9))
    from generate_series(1, ${ARTICLES}) n;
  insert into article_entities (article_id, content_version, entity_ids, counts, types, forms, form_entity_ids, mentions)
    select id, 1, array(select distinct floor(20000 ^ random())::bigint from generate_series(id, id + 9)),
      '{}', '{}', '{}', '{}', '{}' from articles;
  insert into daily_views select id, listed_at::date + n, 1 + id % 7, 1 from articles, generate_series(0, 4) n order by 2;
  insert into votes select id, 1 + id / 2 % 500, 1 + id % 7 % 5, listed_at from articles where id % 2 = 0`;

const url = process.env.TEST_DATABASE_URL;
if (!url) throw new Error('Run this through scripts/with-postgres.sh.');
const app = await openApp(readConfig({ DATABASE_URL: url }));
try {
  const { ctx } = app;
  await ctx.db.query(FILL);
  await ctx.db.query('vacuum analyze');
  const pids = [process.pid, await postmasterPid()];
  async function time(work: () => Promise<unknown>): Promise<number> {
    await work();
    const before = cpuSeconds(pids);
    for (let run = 0; run < RUNS; run++) await work();
    return Math.round(((cpuSeconds(pids) - before) * 1000) / RUNS);
  }

  const month = await statistics.readScope(ctx, {});
  const year = await statistics.readScope(ctx, { period: { from: new Date(Date.now() - YEAR_MS) } });
  const filter = { categoryId: '3' };
  const figures: Record<string, (scope: statistics.Scope) => Promise<unknown>> = {
    intake: (scope) => statistics.intakeSeries(ctx, scope, 'DAY'),
    audience: (scope) => statistics.audienceSeries(ctx, scope, 'DAY'),
    'audience of a category': (scope) => statistics.audienceSeries(ctx, { ...scope, filter }, 'DAY'),
    'portrait by entity': (scope) => statistics.portraitOfContent(ctx, scope, { by: 'ENTITY', limit: 20 }),
    'keywords against entities': (scope) =>
      statistics.cooccurrenceTable(ctx, scope, { rows: 'KEYWORD', columns: 'ENTITY', limit: 20 }),
    'top articles': (scope) => statistics.topArticles(ctx, scope, { by: 'RATING', limit: 10 }),
  };
  for (const [name, work] of Object.entries(figures)) {
    console.log(
      `${name}: ${await time(() => work(month))} ms for 30 days, ${await time(() => work(year))} for a year`,
    );
  }
  const reader = { ...ctx, actor: { role: 'READER' as const, userId: '1' } };
  console.log(`recommendations: ${await time(() => statistics.recommendArticles(reader, { limit: 10 }))} ms`);
  console.log(`suggestions: ${await time(() => statistics.refreshSuggestions(ctx))} ms`);
} finally {
  await app.close();
}
