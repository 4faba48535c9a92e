import { expect, test } from 'vitest';
import { articlesChanged, detachCopies, regroupCopies } from '../../src/articles/index.js';
import { startTestApp, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { day, ENGLISH, HINDI, prose, UKRAINIAN, written } from './samples.js';

/** The listed articles' ids, each with those of its copies. */
async function groups(client: Client) {
  const { articles } = await client.ask('{ articles(first: 50) { nodes { id duplicates { id } } } }');
  return Object.fromEntries(articles.nodes.map((node) => [node.id, node.duplicates.map((copy) => copy.id)]));
}

test.each([ENGLISH, UKRAINIAN, HINDI])(
  'reprints of "$title" are linked to the earliest, in any order',
  async (sample) => {
    const app = await startTestApp();
    const [framed, trimmed] = await givenArticles(app, [
      {
        title: sample.text.slice(0, 40),
        text: `From our partners.\n${sample.text}\nSign up for our letter.`,
        publishedAt: day(2),
      },
      { ...sample, text: sample.text.slice(0, -70), publishedAt: day(3) },
    ]);
    const [original] = await givenArticles(app, [{ ...sample, publishedAt: day(1) }]);
    expect(await groups(app.visitor)).toEqual({ [original!]: [framed, trimmed] });
    const { article } = await app.visitor.ask(`{ article(id: ${trimmed}) { duplicateOf { id title } } }`);
    expect(article.duplicateOf).toEqual({ id: original, title: sample.title });
  },
);

test('empty bodies, stubs, teasers, shared boilerplate and templated notices stay apart', async () => {
  const app = await startTestApp();
  const notice = (town: string, level: number) =>
    `The water authority warns that the river at ${town} will rise to ${level} metres tonight. ${prose(1, 50)}`;
  const ids = await givenArticles(app, [
    ...['', '', 'Read more.', 'Read more.'].map((text) => ({ text })),
    ENGLISH,
    { ...ENGLISH, text: ENGLISH.text.slice(0, 120) },
    ...['Morning news hour: bridge closes', 'Morning news hour: choir wins', 'Episode 12', 'Episode 13'].map(
      (title) => ({
        title,
        text: prose(2, 200),
      }),
    ),
    ...[notice('Northford', 4), notice('Southford', 4), notice('Northford', 6)].map((text) => ({
      title: 'Flood warning',
      text,
    })),
  ]);
  expect(Object.keys(await groups(app.visitor))).toEqual(ids);
});

test('a copy is found among many articles with the same footer', async () => {
  const app = await startTestApp();
  const story = (seed: number) => ({ title: prose(seed, 4), text: `${prose(seed, 30)}\n${prose(999, 200)}` });
  const ids = await givenArticles(
    app,
    Array.from({ length: 40 }, (_, seed) => story(seed)),
  );
  const [copy] = await givenArticles(app, [story(39)]);
  expect(await groups(app.visitor)).toEqual({
    ...Object.fromEntries(ids.map((id) => [id, []])),
    [ids[39]!]: [copy],
  });
});

test('copies that are analysed at once end in one group', async () => {
  const app = await startTestApp();
  const batches = await Promise.all(
    [1, 2, 3, 4].map((n) => givenArticles(app, [{ ...ENGLISH, publishedAt: day(n) }])),
  );
  const [original, ...copies] = batches.flat();
  expect(await groups(app.visitor)).toEqual({ [original!]: copies });
});

test('the public sees exactly one public copy, as articles turn public or are deleted', async () => {
  const app = await startTestApp();
  const moderator = await app.signInAs('MODERATOR');
  const copies = [false, true, true, false].map((isPublic, n) => ({
    ...ENGLISH,
    isPublic,
    publishedAt: day(n + 1),
  }));
  const [first, second, third, fourth] = (await givenArticles(app, copies)) as [
    string,
    string,
    string,
    string,
  ];
  expect(await groups(moderator)).toEqual({ [first]: [second, third, fourth] });
  expect(await groups(app.visitor)).toEqual({ [second]: [] });
  expect(
    (await app.visitor.ask(`{ article(id: ${second}) { duplicateOf { id } } }`)).article.duplicateOf,
  ).toBeNull();

  await app.ctx.transaction(async (tx) => {
    await tx.query('update articles set is_public = true where id = $1', [first]);
    await regroupCopies(tx, [first]);
  });
  expect(await groups(app.visitor)).toEqual({ [first]: [second, third] });

  await app.ctx.transaction(async (tx) => {
    await detachCopies(tx, [first, second]);
    await tx.query('delete from articles where id = any($1)', [[first, second]]);
  });
  expect(await groups(moderator)).toEqual({ [third]: [fourth] });
  expect(await groups(app.visitor)).toEqual({ [third]: [] });
  expect(await app.ctx.db.query('select 1 from fingerprints where article_id = $1', [first])).toEqual([]);
});

test('an original that is rewritten lets its copies go', async () => {
  const app = await startTestApp();
  const [first, second, third] = await givenArticles(app, [ENGLISH, ENGLISH, ENGLISH]);
  await app.ctx.db.query('update articles set text = $1, content_version = 2 where id = $2', [
    prose(1),
    first,
  ]);
  await app.ctx.runJobsNow(articlesChanged, { articleIds: [first!] });
  expect(await groups(app.visitor)).toEqual({ [first!]: [], [second!]: [third] });
});

test('a written article is never hidden, and is an original only once published', async () => {
  const app = await startTestApp();
  const [draft, gathered, borrowed, ours, reprint] = await givenArticles(app, [
    { ...ENGLISH, ...written('DRAFT'), publishedAt: day(1) },
    { ...ENGLISH, publishedAt: day(2) },
    { ...ENGLISH, ...written('PUBLISHED'), publishedAt: day(3) },
    { ...HINDI, ...written('PUBLISHED'), publishedAt: day(4) },
    { ...HINDI, publishedAt: day(5) },
  ]);
  expect(await groups(await app.signInAs('MODERATOR'))).toEqual({
    [draft!]: [],
    [gathered!]: [],
    [borrowed!]: [],
    [ours!]: [reprint],
  });
});
