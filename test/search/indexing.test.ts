import { expect, test } from 'vitest';
import { markStale } from '../../src/articles/index.js';
import { countDocuments, indexArticles, runPipeline, sweepSearchIndex } from '../../src/pipeline/index.js';
import { startTestApp, type TestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { searchPage, titlesFound } from './support.js';

function rewrite({ ctx }: TestApp, id: string, text: string) {
  return ctx.transaction(async (tx) => {
    await tx.query('update articles set text = $2, content_version = content_version + 1 where id = $1', [
      id,
      text,
    ]);
    await markStale(tx, [id], 'analyse');
  });
}

async function postingCount({ ctx }: TestApp, term: string) {
  const [{ count }] = await ctx.db.query<{ count: number }>(
    `select coalesce(sum(length(postings)), 0)::int / 6 as count from (
       select term, postings from search_postings union all select term, postings from search_recent_postings
     ) p where term = $1`,
    [term],
  );
  return count;
}

test('an edit replaces the old text once, however many runs index it at the same time', async () => {
  const app = await startTestApp();
  const articleIds = await givenArticles(app, [{ title: 'Note', text: 'walrus' }]);
  expect(await titlesFound(app.visitor, 'walrus otter')).toEqual(['Note']);
  await rewrite(app, articleIds[0], 'otter');
  const run = () => runPipeline(app.ctx, articleIds);
  await Promise.all([run(), run(), app.drainJobs()]);
  await run();
  expect(await titlesFound(app.visitor, 'walrus')).toEqual([]);
  expect(await titlesFound(app.visitor, 'otter')).toEqual(['Note']);
  expect(await postingCount(app, 'otter')).toBe(1);
});

test('a slow run does not put an older text back', async () => {
  const app = await startTestApp();
  const articleIds = await givenArticles(app, [{ title: 'Note', text: 'walrus' }]);
  await rewrite(app, articleIds[0], 'otter');
  const transaction: typeof app.ctx.transaction = async (work) => {
    await rewrite(app, articleIds[0], 'seal');
    await indexArticles(app.ctx, articleIds);
    return app.ctx.transaction(work);
  };
  await indexArticles({ ...app.ctx, transaction }, articleIds);
  expect(await titlesFound(app.visitor, 'walrus otter')).toEqual([]);
  expect(await titlesFound(app.visitor, 'seal')).toEqual(['Note']);
});

test('a huge article is indexed by its beginning, and its batch with it', async () => {
  const app = await startTestApp();
  const text = `opening ${'x'.repeat(10_000)} ${'middle words '.repeat(200_000)} closing`;
  await givenArticles(app, [{ title: 'Huge', text }, { title: 'Small' }, { title: '' }]);
  expect((await titlesFound(app.visitor, 'opening small')).sort()).toEqual(['Huge', 'Small']);
  expect(await titlesFound(app.visitor, 'closing')).toEqual([]);
});

test('an old best hit stays first as the index is packed, and deleted articles are swept out', async () => {
  const app = await startTestApp();
  const search = () => searchPage(app.visitor, 'river', { first: 1, filter: { includeDuplicates: true } });
  await givenArticles(app, [{ title: 'River' }]);
  for (const totalCount of [1101, 2201]) {
    await search();
    const rows = await app.ctx.db.query<{ id: string }>(
      `insert into articles (origin, status, is_public, title, text, html, listed_at, created_at, updated_at)
       select 'GATHERED', 'GATHERED', true, 'Later', 'river', '', now(), now(), now()
       from generate_series(1, 1100) returning id`,
    );
    await indexArticles(
      app.ctx,
      rows.map((row) => row.id),
    );
    expect(await search()).toMatchObject({ titles: ['River'], totalCount });
  }

  await app.ctx.db.query("delete from articles where title = 'Later'");
  expect(await search()).toMatchObject({ titles: ['River'], totalCount: 1, hasNextPage: false });
  await sweepSearchIndex(app.ctx);
  expect([await postingCount(app, 'river'), await postingCount(app, 'later')]).toEqual([1, 0]);
  expect(await app.ctx.db.query('select word from search_words')).toEqual([{ word: 'river' }]);
  expect(await search()).toMatchObject({ titles: ['River'], totalCount: 1 });
});

test("a word's frequency stays exact as blocks fill up and are swept", async () => {
  const app = await startTestApp();
  const frequency = async () => (await countDocuments(app.ctx, ['river'])).documentFrequencies.get('river');
  for (const total of [4200, 8400]) {
    const rows = await app.ctx.db.query<{ id: string }>(
      `insert into articles (origin, status, is_public, title, text, html, listed_at, created_at, updated_at)
       select 'GATHERED', 'GATHERED', true, '', 'river', '', now(), now(), now()
       from generate_series(1, 4200) returning id`,
    );
    await indexArticles(
      app.ctx,
      rows.map((row) => row.id),
    );
    expect([await frequency(), await frequency()]).toEqual([total, total]);
  }
  await app.ctx.db.query('delete from articles where id in (select id from articles order by id limit 1000)');
  await sweepSearchIndex(app.ctx);
  expect(await frequency()).toBe(7400);
});

test('a count leaves out what is hidden, and takes a paid article by its teaser', async () => {
  const app = await startTestApp();
  const price = `'{"amount": 100, "currency": "EUR"}'::jsonb`;
  const rows = await app.ctx.db.query<{ id: string }>(
    `insert into articles (origin, status, title, html, listed_at, created_at, updated_at, is_public, text, price, paywall_teaser)
     select 'GATHERED', 'GATHERED', '', '', now(), now(), now(), * from (values
       (true, 'river', null, null), (false, 'river bridge', null, null),
       (true, 'river bridge', ${price}, '{"text": "bridge"}'::jsonb),
       (false, 'bridge', ${price}, '{"text": "bridge"}')) as given returning id`,
  );
  await indexArticles(
    app.ctx,
    rows.map((row) => row.id),
  );
  const moderator = await app.signInAs('MODERATOR');
  for (const [query, forVisitor, forStaff] of [
    ['river', 1, 3],
    ['bridge', 1, 3],
  ] as const) {
    expect((await searchPage(app.visitor, query)).totalCount).toBe(forVisitor);
    expect((await searchPage(moderator, query)).totalCount).toBe(forStaff);
  }
});
