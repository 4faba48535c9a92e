import { expect, test } from 'vitest';
import { countStatements, startTestApp } from '../support/app.js';
import { givenArticles, sendThroughPipeline } from '../support/articles.js';
import { ENGLISH, HINDI, UKRAINIAN } from './samples.js';

const CREATE = 'mutation ($input: CreateCategoryInput!) { createCategory(input: $input) { id } }';
const UPDATE =
  'mutation ($id: ID!, $input: UpdateCategoryInput!) { updateCategory(id: $id, input: $input) { path } }';
const DELETE = 'mutation ($id: ID!) { deleteCategory(id: $id) }';
const CORRECT = `mutation ($id: ID!, $to: [ID!]!) {
  setArticleCategories(articleId: $id, categoryIds: $to) { categoriesCorrected categories { name } }
}`;

async function newsroom() {
  const app = await startTestApp();
  const moderator = await app.signInAs('MODERATOR');
  return {
    app,
    moderator,
    create: async (input: object) => (await moderator.ask(CREATE, { input })).createCategory.id as string,
    async namesOf(id?: string) {
      const { article } = await app.visitor.ask(`{ article(id: ${id}) { categories { name } } }`);
      return article.categories.map(({ name }) => name);
    },
    async countIn(id: string) {
      return (await app.visitor.ask(`{ articles(filter: { categoryId: ${id} }) { totalCount } }`)).articles
        .totalCount;
    },
  };
}

test('rules match inflected phrases in three languages, best category first', async () => {
  const { app, create, namesOf } = await newsroom();
  await create({ name: 'Money', rules: ['electricity bill', 'позики', 'कंपनी'] });
  await create({ name: 'Energy', rules: ['Solar farms', 'сонячні електростанції', 'सौर ऊर्जा'] });
  await create({ name: 'Computing', rules: ['IT', 'farm solar', 'homes its battery'] });
  for (const id of await givenArticles(app, [ENGLISH, UKRAINIAN, HINDI])) {
    expect(await namesOf(id)).toEqual(['Energy', 'Money']);
  }
});

test('changed rules reach every stored article in the background', async () => {
  const { app, moderator, create, countIn } = await newsroom();
  await givenArticles(
    app,
    Array.from({ length: 450 }, (_, n) => ({ title: n % 3 ? 'Trams return' : 'Ferries stop' })),
  );
  const id = await create({ name: 'Transport', rules: ['tram'] });
  await app.drainJobs();
  expect(await countIn(id)).toBe(300);
  await moderator.ask(UPDATE, { id, input: { rules: ['ferry'] } });
  await app.drainJobs();
  expect(await countIn(id)).toBe(150);
});

test('a filter includes the categories below, also after a move or deletion', async () => {
  const { app, moderator, create, countIn, namesOf } = await newsroom();
  const [science, economy] = [await create({ name: 'Science' }), await create({ name: 'Economy' })];
  const energy = await create({ name: 'Energy', parentId: science });
  const solar = await create({ name: 'Solar', parentId: energy, rules: ['solar'] });
  const [id] = await givenArticles(app, [ENGLISH]);
  expect([await countIn(science), await countIn(economy)]).toEqual([1, 0]);

  await moderator.ask(UPDATE, { id: energy, input: { parentId: economy, name: 'Power', rules: null } });
  expect([await countIn(science), await countIn(economy)]).toEqual([0, 1]);
  expect(
    (await app.visitor.ask('{ categories { path parent { name } children { name } } }')).categories,
  ).toContainEqual({
    path: ['Economy', 'Power'],
    parent: { name: 'Economy' },
    children: [{ name: 'Solar' }],
  });

  expect((await moderator.refused(DELETE, { id: energy })).code).toBe('CONFLICT');
  await moderator.ask(DELETE, { id: solar });
  expect([await countIn(economy), await namesOf(id)]).toEqual([0, []]);
  expect(
    (await moderator.ask(UPDATE, { id: energy, input: { parentId: null } })).updateCategory.path,
  ).toEqual(['Power']);
});

test('a correction outlasts new rules and a new text, until it is undone', async () => {
  const { app, moderator, create, namesOf } = await newsroom();
  const energy = await create({ name: 'Energy', rules: ['solar'] });
  const local = await create({ name: 'Local' });
  const [id] = await givenArticles(app, [ENGLISH]);
  const { setArticleCategories } = await moderator.ask(CORRECT, { id, to: [local] });
  expect(setArticleCategories).toEqual({ categoriesCorrected: true, categories: [{ name: 'Local' }] });

  await moderator.ask(UPDATE, { id: energy, input: { rules: ['battery'] } });
  await app.drainJobs();
  await app.ctx.db.query('update articles set content_version = 2');
  await sendThroughPipeline(app.ctx, [id!]);
  expect(await namesOf(id)).toEqual(['Local']);

  await moderator.ask(`mutation { resetArticleCategories(articleId: ${id}) { id } }`);
  expect(await namesOf(id)).toEqual(['Energy']);
});

test('cycles, namesakes, empty rules, unknown ids and other roles are refused', async () => {
  const { app, moderator, create } = await newsroom();
  const top = await create({ name: 'Наука' });
  const below = await create({ name: 'Наука', parentId: top });
  const [id] = await givenArticles(app, [ENGLISH]);
  const author = await app.signInAs('AUTHOR');
  const cases = [
    [moderator, CREATE, { input: { name: ' НАУКА ' } }, 'CONFLICT'],
    [moderator, UPDATE, { id: below, input: { parentId: null } }, 'CONFLICT'],
    [moderator, UPDATE, { id: top, input: { parentId: below } }, 'BAD_USER_INPUT'],
    [moderator, CREATE, { input: { name: 'Other', rules: ['the?'] } }, 'BAD_USER_INPUT'],
    [moderator, CREATE, { input: { name: 'Other', parentId: 'x' } }, 'NOT_FOUND'],
    [moderator, CORRECT, { id, to: ['x'] }, 'NOT_FOUND'],
    [moderator, CORRECT, { id: 'x', to: [] }, 'NOT_FOUND'],
    [author, DELETE, { id: below }, 'FORBIDDEN'],
    [author, CORRECT, { id, to: [] }, 'FORBIDDEN'],
    [app.visitor, '{ categories { rules } }', {}, 'UNAUTHENTICATED'],
  ] as const;
  for (const [client, query, variables, code] of cases) {
    expect((await client.refused(query, variables)).code).toBe(code);
  }
});

test('a list with its categories takes one statement', async () => {
  const { app, create } = await newsroom();
  await create({ name: 'Solar', parentId: await create({ name: 'Energy' }), rules: ['solar'] });
  await givenArticles(app, [ENGLISH, HINDI]);
  const list = () =>
    app.visitor.ask('{ articles { nodes { summary keywords { text } categories { path } } } }');
  await list();
  expect(await countStatements(list)).toBe(1);
});
