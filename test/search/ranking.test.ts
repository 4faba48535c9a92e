import { expect, test } from 'vitest';
import { countStatements, startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { gleaner } from '../support/cli.js';
import { searchPage, titlesFound } from './support.js';

const many = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, i) => make(i));

test('a title outweighs a tag, a short text a long one, and a rare word a common one', async () => {
  const app = await startTestApp();
  const filler = 'filler '.repeat(100);
  await givenArticles(app, [
    { title: 'Comet', text: filler },
    { title: 'Tagged', tags: ['comets'], text: filler },
    { title: 'Long', text: `comet ${filler.repeat(2)}` },
    { title: 'Longer', text: `comet ${filler.repeat(4)}` },
    { title: 'Rare', byline: 'Weather Desk', text: filler },
  ]);
  // Analysis takes texts so alike for copies.
  const ranked = (query: string) => titlesFound(app.visitor, query, { filter: { includeDuplicates: true } });
  expect(await ranked('comet')).toEqual(['Comet', 'Tagged', 'Long', 'Longer']);
  expect((await ranked('comet weather'))[0]).toBe('Rare');
});

test('inflected forms are found in English, Ukrainian and Hindi', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: 'en', text: 'The libraries are opening.' },
    { title: 'uk', text: 'У міських бібліотеках пахне м’ятою.' },
    { title: 'hi', text: 'बच्चों ने नई किताबें पढ़ीं।' },
  ]);
  const queries = {
    en: ['LIBRARY'],
    uk: ['"міська бібліотека"', "м'ята", 'бібліо*'],
    hi: ['किताब', 'किता*'],
  };
  for (const [title, forms] of Object.entries(queries)) {
    for (const query of forms) expect(await titlesFound(app.visitor, query), query).toEqual([title]);
  }
});

test('a query of stop words only finds them together first', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: 'Tour', text: 'Last night The Who played in a full hall.' },
    ...many(5, () => ({ text: 'Who saw the man who sold the car?' })),
  ]);
  expect((await titlesFound(app.visitor, 'The Who'))[0]).toBe('Tour');
});

test('hits and counts hold only what the caller may read, however much outranks it', async () => {
  const app = await startTestApp();
  const author = await app.signInAs('AUTHOR');
  const [original] = await givenArticles(app, [{ title: 'Open', text: 'A word on the harbour.' }]);
  await givenArticles(app, [
    ...many(150, (index) => ({ title: `Harbour ${index}`, isPublic: false })),
    {
      title: 'Draft',
      text: 'harbour',
      origin: 'WRITTEN',
      status: 'DRAFT',
      isPublic: false,
      authorId: author.id,
    },
  ]);
  expect(await searchPage(app.visitor, 'harbour', { first: 1 })).toMatchObject({
    titles: ['Open'],
    totalCount: 1,
    hasNextPage: false,
  });
  const drafts = { filter: { status: 'DRAFT' } };
  expect(await titlesFound(author, 'harbour', drafts)).toEqual(['Draft']);
  expect(await titlesFound(await app.signInAs('AUTHOR'), 'harbour', drafts)).toEqual([]);

  const [copy] = await givenArticles(app, [{ title: 'Copy', text: 'harbour' }]);
  await app.ctx.db.query('update articles set duplicate_of_id = $1, repeats_public = true where id = $2', [
    original,
    copy,
  ]);
  expect(await titlesFound(app.visitor, 'harbour')).toEqual(['Open']);
  expect(await titlesFound(app.visitor, 'harbour', { filter: { includeDuplicates: true } })).toHaveLength(2);
});

test('pages neither repeat nor skip a hit while new articles change the statistics', async () => {
  const app = await startTestApp();
  await givenArticles(
    app,
    many(30, (index) => ({
      title: `Old ${index}`,
      text: `${'oak '.repeat(index % 3)} ${'elm '.repeat(index % 5)} ash`,
    })),
  );
  const search = (variables: object) =>
    searchPage(app.visitor, 'oak elm ash', { filter: { includeDuplicates: true }, ...variables });
  const all = (await search({ first: 50 })).titles;
  expect(all).toHaveLength(30);

  let page = await search({ first: 7 });
  const seen = [...page.titles];
  while (page.hasNextPage) {
    await givenArticles(app, [{ title: 'New', text: `oak ${'other '.repeat(200)}` }]);
    page = await search({ first: 7, after: page.endCursor });
    seen.push(...page.titles);
  }
  expect(seen.filter((title) => title !== 'New')).toEqual(all);
});

test('a long page costs as many statements as a short one', async () => {
  const app = await startTestApp();
  await givenArticles(
    app,
    many(60, (index) => ({ title: `Tide ${index}` })),
  );
  const cost = (first: number) => countStatements(() => searchPage(app.visitor, 'tide', { first }));
  // The first also reads the thesaurus and the postings.
  await cost(2);
  expect([await cost(2), await cost(50)]).toEqual([2, 2]);
});

test('the command prints hits for people, and JSON for scripts', async () => {
  const app = await startTestApp();
  const [id] = await givenArticles(app, [{ title: 'Night trains', url: 'https://example.org/trains' }, {}]);
  const [plain, json, refused] = await Promise.all([
    gleaner(['search', 'night', 'train'], app.environment),
    gleaner(['search', 'train', '--json'], app.environment),
    gleaner(['search', '*'], app.environment),
  ]);
  expect(plain.stdout).toMatch(/1\. Night trains\n.*example\.org\/trains\n1 of 1 shown/);
  expect(JSON.parse(json.stdout)).toMatchObject({ totalCount: 1, nodes: [{ id, title: 'Night trains' }] });
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('at least one word') });
});

test('a title cut from the body adds no weight', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: 'Otters swim…', text: 'Otters swim upstream every spring.' },
    { title: 'Twice', text: 'Herons watch otters, then otters.' },
  ]);
  expect(await titlesFound(app.visitor, 'otter')).toEqual(['Twice', 'Otters swim…']);
});
