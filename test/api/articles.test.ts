import { expect, test } from 'vitest';
import { countStatements, startTestApp, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const LIST = `query ($first: Int, $after: String, $filter: ArticleFilter) {
  articles(first: $first, after: $after, filter: $filter) {
    nodes { title }
    pageInfo { hasNextPage endCursor }
    totalCount
  }
}`;

async function titles(client: Client, filter?: object) {
  const { articles } = await client.ask(LIST, { filter });
  expect(articles.totalCount).toBe(articles.nodes.length);
  return articles.nodes.map((node) => node.title).sort();
}

test('paging gives each article once, newest first, while new ones arrive', async () => {
  const app = await startTestApp();
  const stored = Array.from({ length: 11 }, (_, index) => ({
    title: `Item ${index}`,
    publishedAt: new Date(Date.UTC(2024, 0, 1 + Math.floor(index / 4))),
  }));
  await givenArticles(app, stored);

  const seen = [];
  let pageInfo = { hasNextPage: true, endCursor: null };
  while (pageInfo.hasNextPage) {
    const { articles } = await app.visitor.ask(LIST, { first: 3, after: pageInfo.endCursor });
    seen.push(...articles.nodes.map((node) => node.title));
    pageInfo = articles.pageInfo;
    await givenArticles(app, [{ title: `Latecomer ${seen.length}` }]);
  }
  expect(seen).toEqual(stored.map(({ title }) => title).reverse());
});

test('drafts and private articles are seen only by those who may', async () => {
  const app = await startTestApp();
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const [, , draftId] = await givenArticles(app, [
    { title: 'Public' },
    { title: 'Private', isPublic: false },
    { title: 'Draft', origin: 'WRITTEN', status: 'DRAFT', isPublic: false, authorId: author.id },
  ]);
  expect(await titles(app.visitor)).toEqual(['Public']);
  expect(await titles(await app.signInAs('READER'), { status: 'DRAFT' })).toEqual([]);
  expect(await titles(colleague)).toEqual(['Private', 'Public']);
  expect(await titles(author)).toEqual(['Draft', 'Private', 'Public']);
  expect(await titles(await app.signInAs('MODERATOR'), { status: 'DRAFT' })).toEqual(['Draft']);
  expect(await colleague.ask(`{ article(id: ${draftId}) { title } }`)).toEqual({ article: null });
});

test('filters take bare dates, regional language tags and malformed ids', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: 'Вісті з громади', language: 'uk', publishedAt: new Date('2024-03-01T10:00:00Z') },
    { title: 'News from the town', language: 'en', publishedAt: new Date('2024-03-05T10:00:00Z') },
  ]);
  expect(await titles(app.visitor, { language: 'uk-UA' })).toEqual(['Вісті з громади']);
  expect(await titles(app.visitor, { from: '2024-03-02' })).toEqual(['News from the town']);
  expect(await titles(app.visitor, { to: '2024-03-01T12:00:00+02:00' })).toEqual(['Вісті з громади']);
  expect(await titles(app.visitor, { sourceId: 'none' })).toEqual([]);
  expect(await app.visitor.ask('{ article(id: "none") { id } }')).toEqual({ article: null });
  for (const variables of [
    { filter: { from: 'yesterday' } },
    { after: 'zzz' },
    { first: -1 },
    { first: 501 },
  ]) {
    expect((await app.visitor.refused(LIST, variables)).code).toBe('BAD_USER_INPUT');
  }
});

test('fragments and aliases get their columns, before and after a query is compiled', async () => {
  const app = await startTestApp();
  const author = await app.signInAs('AUTHOR', 'Sample Writer');
  await givenArticles(app, [
    {
      title: 'One',
      text: 'Body',
      byline: 'Desk',
      origin: 'WRITTEN',
      status: 'PUBLISHED',
      authorId: author.id,
    },
  ]);
  const query = `
    query ($long: Boolean!) { articles { ...Page } articles { nodes { ... on Article { by: byline } } } }
    fragment Page on ArticleConnection { nodes { ...Card } }
    fragment Card on Article { title text @include(if: $long) author { name email role } }`;
  const card = { title: 'One', by: 'Desk', author: { name: 'Sample Writer', email: null, role: null } };
  for (let run = 0; run < 6; run++) {
    const long = run % 2 === 1;
    const { articles } = await app.visitor.ask(query, { long });
    expect(articles.nodes).toEqual([long ? { ...card, text: 'Body' } : card]);
  }
});

test('a list costs the same number of statements however long it is', async () => {
  const app = await startTestApp();
  for (let index = 0; index < 12; index++) {
    const { id } = await app.signInAs('AUTHOR');
    await givenArticles(app, [
      { title: `Item ${index}`, origin: 'WRITTEN', status: 'PUBLISHED', authorId: id },
    ]);
  }
  const list = (first) =>
    app.visitor.ask(`{ articles(first: ${first}) { nodes { title author { name } } } }`);
  expect(await countStatements(() => list(1))).toBe(2);
  expect(await countStatements(() => list(12))).toBe(2);
});

test("a category's pages follow corrections and deletions, and hide what is private", async () => {
  const app = await startTestApp();
  const moderator = await app.signInAs('MODERATOR');
  const { createCategory } = await moderator.ask(
    'mutation { createCategory(input: { name: "Rivers", rules: ["river"] }) { id } }',
  );
  const filter = { categoryId: createCategory.id };
  const [corrected, deleted] = await givenArticles(
    app,
    ['Ganges', 'Dnipro', 'Thames', 'Indus', 'Danube'].map((name, day) => ({
      title: `${name} river`,
      isPublic: name !== 'Indus',
      publishedAt: new Date(Date.UTC(2024, 0, 1 + day)),
    })),
  );
  await moderator.ask(`mutation {
    setArticleCategories(articleId: ${corrected}, categoryIds: []) { id }
    deleteArticle(id: ${deleted})
  }`);

  const { articles: first } = await app.visitor.ask(LIST, { first: 1, filter });
  const { articles: rest } = await app.visitor.ask(LIST, { after: first.pageInfo.endCursor, filter });
  expect([...first.nodes, ...rest.nodes]).toEqual([{ title: 'Danube river' }, { title: 'Thames river' }]);
  expect(await titles(moderator, filter)).toEqual(['Danube river', 'Indus river', 'Thames river']);
});
