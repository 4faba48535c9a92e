import { expect, test } from 'vitest';
import { detachCopies, regroupCopies } from '../../src/articles/index.js';
import { advanceClock, startTestApp, type Client } from '../support/app.js';
import { givenArticles, sendThroughPipeline } from '../support/articles.js';
import { startNewsroom } from '../support/newsroom.js';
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
  await sendThroughPipeline(app.ctx, [first!]);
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

test('a scanned copy with misread letters is linked', async () => {
  const app = await startTestApp();
  const misread = (text: string) =>
    text.replace(/[eltn]/g, (letter, at) => (at % 7 ? letter : { e: 'c', l: '1', t: 'f', n: 'ri' }[letter]!));
  const [original, scan] = await givenArticles(app, [
    ENGLISH,
    { title: misread(ENGLISH.title), text: misread(ENGLISH.text) },
  ]);
  expect(await groups(app.visitor)).toEqual({ [original!]: [scan] });
});

test('records of one work are linked; another part, year, venue or author is another work', async () => {
  const app = await startTestApp();
  const title = 'Grazing sheep under solar panels in upland quarries, part 1';
  const text = 'Example, Ann and Sample, Bo. Journal of Rural Energy. 2019. 12. 3. 101-118';
  const [original, initials, vancouver, ...others] = await givenArticles(app, [
    { title, text },
    {
      title: `[${title.toUpperCase()}]`,
      text: 'Example, A. and Sample, B.. J Rural Energy. 2019. 12. 101-18',
    },
    { title, text: 'Example A, Sample B. J Rural Energy. 2019;12(3):101-118.' },
    { title: title.replace('1', '2'), text },
    { title, text: text.replace('2019', '2021') },
    { title, text: 'Example, A. and Sample, B.. Quarry Congress Abstracts. 2019. 40. 77' },
    { title, text: 'Placeholder, C. and Dummy, D.. Pasture Letters. 2019. 12' },
  ]);
  expect(await groups(app.visitor)).toEqual({
    [original!]: [initials, vancouver],
    ...Object.fromEntries(others.map((id) => [id, []])),
  });
});

test('recordings that share a description stay apart, even when it names them all', async () => {
  const app = await startTestApp();
  const talks = ['Talk on sheep and panels', 'Talk on battery storage'];
  const video = [{ url: 'https://example.org/talk.mp4', type: 'video/mp4', size: null }];
  const ids = await givenArticles(app, [
    ...talks.map((title) => ({ title, text: ENGLISH.text, enclosures: video })),
    ...talks.map((title) => ({
      title,
      text: `${talks.join('. ')}. ${prose(1, 50)} https://example.org/channel`,
    })),
  ]);
  expect(Object.keys(await groups(app.visitor))).toEqual(ids);
});

test("a moderator's join and separation outlast edits and new copies", async () => {
  const app = await startTestApp();
  const moderator = await app.signInAs('MODERATOR');
  const dated = [ENGLISH, ENGLISH, HINDI].map((sample, n) => ({ ...sample, publishedAt: day(n + 1) }));
  const [first, second, translation] = (await givenArticles(app, dated)) as [string, string, string];
  const join = (one: string, other: string) =>
    `mutation { joinDuplicates(articleId: "${one}", otherId: "${other}") { duplicateOf { id } } }`;
  const separate = `mutation { separateDuplicate(articleId: ${second}) { duplicateOf { id } } }`;
  expect((await moderator.ask(separate)).separateDuplicate.duplicateOf).toBeNull();
  expect((await moderator.ask(join(translation, first))).joinDuplicates.duplicateOf).toEqual({ id: first });

  const [third] = await givenArticles(app, [{ ...ENGLISH, publishedAt: day(4) }]);
  for (const articleIds of [[second], [first], [translation], [first, second, translation, third!]]) {
    await app.ctx.db.query('update articles set content_version = content_version + 1 where id = any($1)', [
      articleIds,
    ]);
    await sendThroughPipeline(app.ctx, articleIds);
    expect(await groups(moderator)).toEqual({ [first]: [translation, third], [second]: [] });
  }
  await moderator.ask(join(second, third!));
  expect(await groups(moderator)).toEqual({ [first]: [second, translation, third] });

  const [ours] = await givenArticles(app, [{ text: prose(1), ...written('PUBLISHED') }]);
  expect((await moderator.refused(join(ours!, first))).code).toBe('BAD_USER_INPUT');
  expect((await moderator.refused(join(first, first))).code).toBe('BAD_USER_INPUT');
  expect((await moderator.refused(join(first, 'x'))).code).toBe('NOT_FOUND');
  expect((await (await app.signInAs('AUTHOR')).refused(separate)).code).toBe('FORBIDDEN');
});

test('staff see the overlapping passages, measured again after an edit; a reprint of our text does not count', async () => {
  const app = await startNewsroom();
  const [borrowed, own, added] = [prose(1, 40), prose(2, 120), prose(3, 40)];
  const [source] = await givenArticles(app, [{ text: `${prose(4)} ${borrowed}` }]);
  advanceClock(1000);
  const id = await app.publish(await app.signInAs('AUTHOR'), { html: `<p>${borrowed}</p><p>${own}</p>` });
  const read = `{ article(id: ${id}) { text uniqueness overlaps { text start end source { id } } } }`;
  expect((await app.moderator.ask(read)).article).toMatchObject({
    uniqueness: 0.75,
    overlaps: [{ text: borrowed, start: 0, end: borrowed.length, source: { id: source } }],
  });
  expect((await app.visitor.ask(read)).article.overlaps).toBeNull();

  const [, later] = await givenArticles(app, [{ text: own }, { text: added }]);
  advanceClock(1000);
  await app.moderator.ask(
    `mutation ($html: String) { updateArticle(id: ${id}, input: { baseVersion: 1, html: $html }) { id } }`,
    {
      html: `<p>${own}</p><p>${added}</p><p>${borrowed}</p>`,
    },
  );
  const { article } = await app.moderator.ask(read);
  expect(article.uniqueness).toBeCloseTo(0.6);
  expect(
    article.overlaps.map(({ start, end, source }) => [article.text.slice(start, end), source.id]),
  ).toEqual([
    [added, later],
    [borrowed, source],
  ]);
});
