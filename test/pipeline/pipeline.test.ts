import { expect, test, vi } from 'vitest';
import { Pipeline1798761600109 } from '../../migrations/1798761600109-pipeline.js';
import { markStale } from '../../src/articles/index.js';
import { importFile } from '../../src/import-export/index.js';
import { gatherDueSource } from '../../src/intake/index.js';
import { readBacklog, resumePasses, runPipeline } from '../../src/pipeline/index.js';
import { STEP_FUNCTIONS } from '../../src/pipeline/steps.js';
import { takeLease } from '../../src/platform/index.js';
import { startNewsroom } from '../gathering/newsroom.js';
import { titlesFound } from '../search/support.js';
import { countStatements, startTestApp, type TestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { prose } from '../support/newsroom.js';

/** Gives the articles a new text, and leaves the rest to the pipeline. */
async function rewrite({ ctx }: TestApp, ids: string[], text: string) {
  await ctx.db.query(
    'update articles set text = $2, content_version = content_version + 1 where id = any($1)',
    [ids, text],
  );
  await markStale(ctx.db, ids, 'analyse');
}

/** Runs `meanwhile` when the pipeline is about to take this step for the first time. */
function beforeStep(step: keyof typeof STEP_FUNCTIONS, meanwhile: () => Promise<unknown>) {
  const run = STEP_FUNCTIONS[step];
  const spy = vi.spyOn(STEP_FUNCTIONS, step).mockImplementation(async (ctx, ids) => {
    spy.mockRestore();
    await meanwhile();
    await run(ctx, ids);
  });
}

const stepsLeft = ({ ctx }: TestApp) =>
  ctx.db.query('select article_id as id, steps from stale_articles order by 1');

test('what several sources have brought, one item each, goes through as one batch', async () => {
  const room = await startNewsroom();
  const counts = [];
  for (const sources of [1, 2, 12]) {
    for (let source = 0; source < sources; source++) {
      const title = `Notice ${sources}x${source}`;
      const feed = await room.addFeed([{ guid: title, title, text: prose(title) }]);
      await gatherDueSource(room.ctx, { sourceId: feed.id });
    }
    counts.push(await countStatements(() => runPipeline(room.ctx)));
  }
  expect(counts[2]).toBeLessThan(1.25 * counts[1]);
  expect(await room.ctx.db.query('select from search_entries')).toHaveLength(15);
  expect(await stepsLeft(room)).toEqual([]);
});

test('an article that a step fails on holds up no other, and goes on later from that step', async () => {
  const app = await startTestApp();
  const { db } = app.ctx;
  await db.query('alter table search_entries add constraint too_long check (length < 50)');
  const [, bad] = await givenArticles(app, [
    { title: 'First', text: 'heron' },
    { title: 'Second', text: `heron ${prose('second')} ${prose('more')}` },
    { title: 'Third', text: 'heron nest' },
  ]);
  expect((await titlesFound(app.visitor, 'heron')).sort()).toEqual(['First', 'Third']);
  expect(await stepsLeft(app)).toEqual([{ id: bad, steps: ['index', 'match topics', 'announce'] }]);
  expect(await readBacklog(db)).toEqual({
    waiting: 1,
    failing: 1,
    lastError: expect.stringMatching(/^index: .*too_long/),
  });

  await db.query('alter table search_entries drop constraint too_long');
  await db.query(`update stale_articles set failed_at = failed_at - interval '1 minute'`);
  await app.drainJobs();
  expect(await titlesFound(app.visitor, 'heron')).toHaveLength(3);
});

test('an author whose draft cannot be analysed is told so on submitting it', async () => {
  const app = await startTestApp();
  const author = await app.signInAs('AUTHOR');
  await app.ctx.db.query('alter table article_analyses add constraint broken check (false)');
  const { createArticle } = await author.ask(
    'mutation { createArticle(input: { title: "Ferry", html: "<p>The ferry sails again.</p>" }) { id } }',
  );
  expect(await author.refused(`mutation { submitArticle(id: ${createArticle.id}) { id } }`)).toEqual({
    code: 'CONFLICT',
    message: expect.stringContaining('could not be analysed'),
  });
});

test('an article that changes on its way starts again, and is announced only with its last text analysed', async () => {
  const app = await startTestApp();
  const ids = await givenArticles(app, [{ title: 'Note', text: 'Walrus herds rest on the ice.' }]);
  await app.ctx.db.query('delete from arrivals');
  await rewrite(app, ids, 'Otters float in the kelp.');
  let hasChanged = false;
  const transaction: typeof app.ctx.transaction = async (work) => {
    const result = await app.ctx.transaction(work);
    if (!hasChanged) await rewrite(app, ids, 'Seals bask on the rocks.');
    hasChanged = true;
    return result;
  };

  await runPipeline({ ...app.ctx, transaction });
  expect(await app.ctx.db.query('select from arrivals')).toEqual([]);
  await app.drainJobs();
  const { article } = await app.visitor.ask(`{ article(id: ${ids[0]}) { summary } }`);
  expect(article.summary).toBe('Seals bask on the rocks.');
  expect(await app.ctx.db.query('select from arrivals')).toHaveLength(1);
});

test("a caller waits for another process's batch, and takes it over when that process is gone", async () => {
  const app = await startTestApp();
  const ids = await givenArticles(app, [{ title: 'Note', text: 'walrus' }]);
  await rewrite(app, ids, 'otter');
  const lease = await takeLease(app.ctx, 'pipeline elsewhere');
  await app.ctx.db.query(`update stale_articles set lease = 'pipeline elsewhere'`);

  const waiting = runPipeline(app.ctx, ids);
  await runPipeline(app.ctx);
  expect(await titlesFound(app.visitor, 'otter')).toEqual([]);
  await lease!.release();
  await waiting;
  expect(await titlesFound(app.visitor, 'otter')).toEqual(['Note']);
});

test("a paid article's reprint stays locked while it is analysed again", async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  const text = prose('scoop');
  const [original, reprint] = await givenArticles(app, [{ text }, { text }]);
  await admin.ask(
    `mutation { setArticlePrice(id: ${original}, price: { amount: 200, currency: "EUR" }) { id } }`,
  );
  await app.drainJobs();
  const seen: unknown[] = [];
  const look = async () =>
    seen.push((await app.visitor.ask(`{ article(id: ${reprint}) { isLocked } }`)).article);

  await admin.ask('mutation { reanalyseArticles { id } }');
  beforeStep('link copies', look);
  await app.drainJobs();
  await look();
  expect(seen).toEqual([{ isLocked: true }, { isLocked: true }]);
});

test('a category that is deleted while an article is analysed is not given to it', async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  const [id] = await givenArticles(app, [{ text: 'walrus' }]);
  const { createCategory } = await admin.ask(
    'mutation { createCategory(input: { name: "Sport", rules: ["goal"] }) { id } }',
  );
  await app.drainJobs();
  await rewrite(app, [id], 'A late goal.');
  const transaction: typeof app.ctx.transaction = async (work) => {
    await admin.send(`mutation { deleteCategory(id: ${createCategory.id}) }`);
    return app.ctx.transaction(work);
  };

  await runPipeline({ ...app.ctx, transaction });
  const read = `{ article(id: ${id}) { summary categories { name } } }`;
  expect((await admin.ask(read)).article).toEqual({ summary: 'A late goal.', categories: [] });
  await app.drainJobs();
  expect(await app.ctx.db.query(`select from articles where category_ids <> '{}'`)).toEqual([]);
});

test('the queue leaves an import the batch that waits its turn', async () => {
  const app = await startTestApp();
  const rows = Array.from({ length: 401 }, (_, row) =>
    JSON.stringify({ title: `Note ${row}`, text: `word${row}` }),
  );
  let analysedByQueue: unknown;
  beforeStep('analyse', async () => {
    const claimed = 'select from stale_articles where article_id = 401 and lease is not null';
    await vi.waitUntil(async () => (await app.ctx.db.query(claimed)).length > 0, 20_000);
    await runPipeline(app.ctx);
    analysedByQueue = await app.ctx.db.query('select from article_analyses where article_id = 401');
  });

  await importFile(app.ctx, { name: 'notes.jsonl', open: () => [Buffer.from(rows.join('\n'))] }, {});
  expect(analysedByQueue).toEqual([]);
  expect(await stepsLeft(app)).toEqual([]);
});

test('a migration can take every stored article through any one step', async () => {
  const app = await startTestApp();
  await givenArticles(app, [{ text: prose('one') }, { text: prose('two') }]);
  await app.ctx.db.query(`
    update articles set story_id = null, story_version = null;
    insert into passes (id, scope) values ('place in story', '{"step": "place in story"}')`);
  await resumePasses(app.ctx);
  await app.drainJobs();
  const { articles } = await app.visitor.ask('{ articles { nodes { story { id } } } }');
  expect(articles.nodes).toEqual(Array(2).fill({ story: { id: expect.any(String) } }));
});

test('an upgrade finishes the work that was queued or under way', async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  const long = new Date('2020-01-01');
  const [done, edited, unindexed, unannounced] = await givenArticles(app, [
    { title: 'Done', text: 'A goal in Kyiv.', updatedAt: long },
    { title: 'Edited', text: 'walrus', updatedAt: long },
    { title: 'Unindexed', text: 'otter', updatedAt: long },
    { title: 'Unannounced', text: 'seal', updatedAt: long },
    { title: 'Latest', text: 'heron' },
  ]);
  await app.drainJobs();
  const migration = new Pipeline1798761600109();
  await app.ctx.db.transaction(async (tx) => {
    await migration.down(tx.manager.queryRunner!);
    await tx.query(`
      update articles set text = 'otter', content_version = 2 where id = ${edited};
      delete from search_entries where article_id = ${unindexed};
      insert into categories (name, rules) values ('Sport', '{goal}');
      insert into settings values ('recategorising', '{"cause": "rules", "belowId": null, "pagesDone": 0}');
      update article_entities set entity_ids = '{}', counts = '{}', forms = '{}', form_entity_ids = '{}', mentions = '{}';
      update gazetteer_state set stale_below_id = 100;
      insert into tasks (kind, status, done, total, state, created_at)
        values ('SEARCH_REBUILD', 'RUNNING', 0, 1, '{"afterId": "0", "lastId": "${done}"}', now());
      delete from arrivals where article_id = ${unannounced};
      select graphile_worker.add_job('record arrivals', '{"articleIds": ["${unannounced}"]}');
      select graphile_worker.add_job('rebuild search index', '{"taskId": "1"}');
      select graphile_worker.add_job('index articles', '{"articleIds": ["${unindexed}"]}')`);
    await migration.up(tx.manager.queryRunner!);
  });
  expect((await stepsLeft(app)).map(({ steps }) => steps[0])).toEqual(['analyse', 'index', 'match topics']);

  await resumePasses(app.ctx);
  await app.drainJobs();
  expect((await titlesFound(app.visitor, 'otter')).sort()).toEqual(['Edited', 'Unindexed']);
  expect(
    await admin.ask(
      `{ article(id: ${done}) { categories { name } entities { name } } task(id: 1) { status } }`,
    ),
  ).toEqual({
    article: { categories: [{ name: 'Sport' }], entities: [{ name: 'Kyiv' }] },
    task: { status: 'DONE' },
  });
  expect(await app.ctx.db.query('select from arrivals')).toHaveLength(5);
  expect(await app.ctx.db.query('select task_identifier from graphile_worker.jobs')).toEqual([]);
});
