import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awaitPass } from '../../src/pipeline/index.js';
import { importContent } from '../../src/import-export/index.js';
import { trainCategoryModel } from '../../src/text/analysis/index.js';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const WORDS = {
  Sport: 'striker goal referee stadium penalty league coach keeper trophy match derby'.split(' '),
  Money: 'shares bank profit investor market bond inflation dividend merger loan broker'.split(' '),
  Food: 'recipe oven butter garlic dough onion simmer pastry sauce flour pepper'.split(' '),
};
type Topic = keyof typeof WORDS;

const about = (topic: Topic, seed: number) =>
  Array.from({ length: 6 }, (_, n) => WORDS[topic][(seed + n * (1 + (seed % 10))) % 11]).join(' and ');
const labelled = (topic: Topic, length: number) =>
  Array.from({ length }, (_, n) => ({ externalId: topic + n, text: about(topic, n), categories: [topic] }));

async function newsroom() {
  const app = await startTestApp();
  const moderator = await app.signInAs('MODERATOR');
  const fields = '{ category { id name } basis confidence terms }';
  return {
    app,
    moderator,
    importRows: (rows: object[]) =>
      importContent(app.ctx, { content: rows.map((row) => JSON.stringify(row)).join('\n') }),
    assigned: async (id?: string) =>
      (await moderator.ask(`{ article(id: ${id}) { categoryAssignments ${fields} } }`)).article
        .categoryAssignments,
    queue: async () =>
      (await moderator.ask('{ categoryReviewQueue { totalCount nodes { id } } }')).categoryReviewQueue,
    label: (id: string | undefined, to: string[]) =>
      moderator.ask(
        'mutation ($id: ID!, $to: [ID!]!) { setArticleCategories(articleId: $id, categoryIds: $to) { id } }',
        { id, to },
      ),
    create: async (input: object) =>
      (
        await moderator.ask(
          'mutation ($input: CreateCategoryInput!) { createCategory(input: $input) { id } }',
          { input },
        )
      ).createCategory.id as string,
  };
}

test('an import ends with earlier rows classified by all its labels, with reasons', async () => {
  const { app, importRows, assigned } = await newsroom();
  await importRows([
    { text: 'The referee gave a penalty to the strikers.' },
    ...labelled('Sport', 30),
    ...labelled('Money', 30),
  ]);
  const [first, second] = await app.ctx.db.query<{ id: string }>('select id from articles order by id');
  const [guess] = await assigned(first!.id);
  expect(guess).toMatchObject({ category: { name: 'Sport' }, basis: 'MODEL' });
  expect(guess.confidence).toBeGreaterThan(0.6);
  expect(guess.terms.toSorted()).toEqual(['penalty', 'referee', 'strikers']);
  expect(await assigned(second!.id)).toMatchObject([{ basis: 'MODERATOR', confidence: 1 }]);
  const [later, foreign] = await givenArticles(app, [
    { title: 'Bank profits', text: '' },
    { title: 'Сонячна енергія', text: '' },
  ]);
  expect(await assigned(later)).toMatchObject([{ category: { name: 'Money' } }]);
  expect(await assigned(foreign)).toEqual([]);
});

test('one category or a handful of labels does not label everything', async () => {
  const { app, importRows, assigned } = await newsroom();
  const [food, sport] = await givenArticles(app, [
    { title: '', text: `${about('Food', 1)} market` },
    { title: '', text: about('Sport', 1) },
  ]);
  await importRows(labelled('Sport', 8));
  expect([await assigned(food), await assigned(sport)]).toEqual([[], []]);
  await importRows(labelled('Money', 4));
  expect([await assigned(food), await assigned(sport)]).toMatchObject([
    [],
    [{ category: { name: 'Sport' } }],
  ]);
});

test('an article with as much against a category as for it gets none from a model of two', async () => {
  const { app, importRows, assigned, queue } = await newsroom();
  await importRows([...labelled('Sport', 30), ...labelled('Money', 30)]);
  const [id] = await givenArticles(app, [
    {
      title: '',
      text: 'The keeper of the market has a recipe to match any bank holiday: garlic and butter.',
    },
  ]);
  expect(await assigned(id)).toEqual([]);
  expect((await queue()).nodes).toEqual([{ id }]);
});

test('a doubtful guess waits for review, and only labels teach the model', async () => {
  const { app, importRows, assigned, queue, label } = await newsroom();
  await importRows([...labelled('Sport', 30), ...labelled('Money', 30)]);
  const [mixed, money] = await givenArticles(app, [
    { title: '', text: 'Stadium and dividend.' },
    { title: '', text: about('Money', 3) },
  ]);
  expect(await queue()).toEqual({ totalCount: 1, nodes: [{ id: mixed }] });
  await label(mixed, [(await assigned(money))[0].category.id]);
  await app.drainJobs();
  expect((await queue()).totalCount).toBe(0);
  expect(await app.ctx.db.query('select labels from category_model')).toEqual([{ labels: 61 }]);
  expect((await app.visitor.refused('{ categoryReviewQueue { totalCount } }')).code).toBe('UNAUTHENTICATED');
});

test('rules decide until the labels take over, and a deleted category is never guessed', async () => {
  const { app, moderator, importRows, assigned, create } = await newsroom();
  await create({ name: 'Sport', rules: ['goal'] });
  const money = await create({ name: 'Money' });
  const [id] = await givenArticles(app, [{ title: '', text: `Our goals: ${about('Money', 2)}` }]);
  expect(await assigned(id)).toMatchObject([
    { category: { name: 'Sport' }, basis: 'RULE', terms: ['goals'] },
  ]);
  await importRows([...labelled('Sport', 25), ...labelled('Money', 25), ...labelled('Food', 25)]);
  expect(await assigned(id)).toMatchObject([{ category: { name: 'Money' }, basis: 'MODEL' }]);
  await moderator.ask(`mutation { deleteCategory(id: ${money}) }`);
  await givenArticles(app, [{ title: '', text: about('Money', 4) }]);
  await app.drainJobs();
  expect(await app.ctx.db.query('select id from articles where $1 = any(category_ids)', [money])).toEqual([]);
});

test('a caller waits for the newest articles only, and the queue does the rest', async () => {
  const { app, create } = await newsroom();
  await givenArticles(
    app,
    Array.from({ length: 405 }, (_, n) => ({ title: `Goal ${n}`, text: '' })),
  );
  await create({ name: 'Sport', rules: ['goal'] });
  const waiting = () => app.ctx.db.query(`select from articles where category_ids = '{}'`);
  await awaitPass(app.ctx, 'categorise', { atLeast: 400 });
  expect(await waiting()).toHaveLength(5);
  await app.drainJobs();
  expect(await waiting()).toHaveLength(0);
});

test('the same labels give the same model in any order', () => {
  const examples = [...labelled('Sport', 6), ...labelled('Food', 6)].map(({ text, categories }) => ({
    title: '',
    text,
    categoryIds: categories,
  }));
  const model = trainCategoryModel(examples);
  expect(model?.categories).toHaveLength(2);
  fc.assert(
    fc.property(fc.shuffledSubarray(examples, { minLength: examples.length }), (shuffled) => {
      expect(trainCategoryModel(shuffled)).toEqual(model);
    }),
    { seed: 5, numRuns: 10 },
  );
});
