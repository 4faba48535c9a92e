// Large reads go in steps. These stores are just big enough to take several, and the answers are worked out apart.
import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { searchPage, titlesFound } from './support.js';

const PLACES = ['Berlin', 'Paris', 'Madrid'];

test('counts, facets, dates and entities are exact across steps', async () => {
  const app = await startTestApp();
  const rows = Array.from({ length: 1600 }, (_, n) => ({
    title: `k${n}`,
    text: `${n % 4 === 0 ? `the s${n}x` : `s${n}x the`} left ${PLACES[n % 3]}.`,
    publishedAt: new Date(Date.UTC(2020 + (n % 2), 0, 1, 0, (n * 7) % 1600)),
    isPublic: n % 5 !== 0,
  }));
  const ids = await givenArticles(app, rows);
  await app.ctx.db.query('update articles set duplicate_of_id = null, repeats_public = false');
  const shown = rows.filter(({ isPublic }) => isPublic);
  const having = (words: string) => shown.filter(({ text }) => text.includes(words));
  const newest = (some: typeof rows) =>
    some.toSorted((a, b) => +b.publishedAt - +a.publishedAt).map(({ title }) => title);

  expect((await searchPage(app.visitor, '"the s*"')).totalCount).toBe(having('the s').length);
  expect((await searchPage(app.visitor, 's* -"the s*"')).totalCount).toBe(having('the left').length);
  expect(await titlesFound(app.visitor, '"the s*"', { first: 500 })).toHaveLength(having('the s').length);
  const { publishedAt } = rows[1]!;
  expect(await titlesFound(app.visitor, 'left', { filter: { from: publishedAt, to: publishedAt } })).toEqual([
    'k1',
  ]);

  for (const [query, words, first] of [
    ['left', 'left', 450],
    ['"the s*"', 'the s', 150],
    ['Paris', 'Paris', 300],
  ] as const) {
    const titles: string[] = [];
    for (let after = null, more = true; more;) {
      const { search } = await app.visitor.ask(
        `query ($query: String!, $after: String) { search(query: $query, order: DATE, first: ${first}, after: $after) {
          nodes { title } pageInfo { hasNextPage endCursor } } }`,
        { query, after },
      );
      titles.push(...search.nodes.map(({ title }) => title));
      ({ endCursor: after, hasNextPage: more } = search.pageInfo);
    }
    expect(titles).toEqual(newest(having(words)));
  }

  const { search, article } = await app.visitor.ask(`{
    search(query: "left") { years: facet(by: YEAR) { value count } places: facet(by: ENTITY) { label count } }
    article(id: ${ids[1]}) { entities { articleCount names { text articleCount } articles(first: 3) { nodes { title } } } }
  }`);
  expect(search.years).toEqual([
    { value: '2021', count: 640 },
    { value: '2020', count: 640 },
  ]);
  expect(search.places).toEqual(
    expect.arrayContaining(PLACES.map((label) => ({ label, count: having(label).length }))),
  );
  const storiesOf = async (filter: string, after: string | null) =>
    (
      await app.visitor.ask(
        `query ($after: String) { stories(first: 2, after: $after, filter: { ${filter} }) {
          totalCount nodes { id } pageInfo { endCursor } } }`,
        { after },
      )
    ).stories;
  // Every article names a place, so the filter changes only how the stories are read.
  const firstStories = await storiesOf('', null);
  expect(await storiesOf('entityType: "PLACE"', null)).toEqual(firstStories);
  const { endCursor } = firstStories.pageInfo;
  expect(await storiesOf('entityType: "PLACE"', endCursor)).toEqual(await storiesOf('', endCursor));

  const articleCount = having('Paris').length;
  const nodes = newest(having('Paris')).map((title) => ({ title }));
  expect(article.entities).toEqual([
    { articleCount, names: [{ text: 'Paris', articleCount }], articles: { nodes: nodes.slice(0, 3) } },
  ]);
});

test('phrases and snippets are found at the end of texts that fill several steps', async () => {
  const app = await startTestApp();
  const filler = (n: number) =>
    Array.from({ length: 15_000 }, (_, i) => `w${(i * (n + 2)) % 2503}`).join(' ');
  const endings = ['red kite', 'kite red', 'red kite', 'red kites', 'red kite'];
  await givenArticles(
    app,
    endings.map((ending, n) => ({ title: `Long ${n}`, text: `${filler(n)} ${ending}` })),
  );
  await app.ctx.db.query('update articles set duplicate_of_id = null, repeats_public = false');
  const { search } = await app.visitor.ask(
    '{ search(query: "\\"red kite\\"") { totalCount nodes { snippet { html } } } }',
  );
  expect(search.totalCount).toBe(4);
  expect(search.nodes).toEqual(
    Array(4).fill({ snippet: { html: expect.stringMatching(/<mark>red<\/mark> <mark>kites?<\/mark>$/) } }),
  );
  // More words begin so than one step of the word list holds.
  expect((await searchPage(app.visitor, 'w*')).totalCount).toBe(5);
});

test('filtered lists, their counts and their stories are exact across steps', async () => {
  const app = await startTestApp();
  const { createCategory: category } = await (
    await app.signInAs('MODERATOR')
  ).ask('mutation { createCategory(input: { name: "Travel" }) { id } }');
  // Many share a time, so that steps end in the midst of them. Madrid is rare, and only among the oldest.
  const rows = Array.from({ length: 1300 }, (_, n) => ({
    title: `k${n}`,
    text: `The s${n}x of the year left ${n < 30 ? 'Madrid' : PLACES[n % 2]}.`,
    publishedAt: new Date(Date.UTC(2020, 0, 1, Math.floor(n / 7))),
    isPublic: n % 10 !== 0,
  }));
  const ids = await givenArticles(app, rows);
  await app.ctx.db.query(
    `update articles set duplicate_of_id = null, repeats_public = false, category_lineage_ids = array[$1::bigint],
       language = case when id % 100 = 2 then 'fr' else 'en' end,
       story_id = (select min(story_id) from articles)`,
    [category.id],
  );
  const shown = rows
    .map((row, n) => ({ ...row, isFrench: Number(ids[n]) % 100 === 2 }))
    .filter(({ isPublic }) => isPublic)
    .reverse();
  const entityOf = async (n: number) =>
    (await app.visitor.ask(`{ article(id: ${ids[n]}) { entities { id } } }`)).article.entities.at(-1).id;
  const inCategory = `categoryId: ${category.id}`;
  const to = rows[500]!.publishedAt;

  for (const [filter, first, expected] of [
    ['entityType: "place"', 500, shown],
    [`entityId: ${await entityOf(31)}`, 199, shown.filter(({ text }) => text.includes('Paris'))],
    [`entityId: ${await entityOf(1)}`, 20, shown.filter(({ text }) => text.includes('Madrid'))],
    [`${inCategory}, language: "fr"`, 5, shown.filter(({ isFrench }) => isFrench)],
    [`${inCategory}, to: "${to.toISOString()}"`, 450, shown.filter(({ publishedAt }) => publishedAt <= to)],
    ['entityType: "PLACE", language: "xx"', 20, []],
  ] as const) {
    const titles: string[] = [];
    for (let after = null, more = true; more;) {
      const { articles, stories } = await app.visitor.ask(
        `query ($after: String) {
          articles(filter: { ${filter} }, first: ${first}, after: $after) {
            totalCount nodes { title } pageInfo { hasNextPage endCursor } }
          stories(filter: { ${filter} }) { totalCount nodes { id } } }`,
        { after },
      );
      const storyCount = Math.min(expected.length, 1);
      expect([articles.totalCount, stories.totalCount, stories.nodes.length], filter).toEqual([
        expected.length,
        storyCount,
        storyCount,
      ]);
      titles.push(...articles.nodes.map(({ title }) => title));
      ({ endCursor: after, hasNextPage: more } = articles.pageInfo);
    }
    expect(titles, filter).toEqual(expected.map(({ title }) => title));
  }
});
