import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UnknownTone1798761600108 } from '../../migrations/1798761600108-unknown-tone.js';
import { readPassage } from '../../src/text/analysis/index.js';
import { measureTone } from '../../src/text/tonality/index.js';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const toneOf = (text: string) => measureTone(readPassage(text));

test.each([
  ['POSITIVE', 'The concert was wonderful.'],
  ['NEGATIVE', 'The concert was not wonderful.'],
  ['POSITIVE', 'The food was not bad.'],
  ['NEGATIVE', 'The room was nice, but the service was terrible.'],
  ['POSITIVE', 'Profits rose in the third quarter.'],
  ['NEGATIVE', 'Profits fell in the third quarter.'],
  ['POSITIVE', 'Losses narrowed in the third quarter.'],
  ['NEUTRAL', 'The office on Hope Street opens at nine.'],
  ['NEUTRAL', 'According to the general, the hospital will use it in time.'],
  ['POSITIVE', 'The new plant is efficient and profitable.'],
  ['NEGATIVE', 'They bungled it.'],
  ['POSITIVE', 'Вистава була чудовою.'],
  ['NEGATIVE', 'Вистава не була чудовою.'],
  ['NEGATIVE', 'Ціни на пальне зросли.'],
  ['NEUTRAL', 'Міська рада збереться у вівторок.'],
  ['POSITIVE', 'यह किताब बहुत अच्छी है।'],
  ['NEGATIVE', 'यह किताब अच्छी नहीं है।'],
  ['POSITIVE', 'इस साल महंगाई में गिरावट आई।'],
  ['NEUTRAL', 'बैठक मंगलवार को होगी।'],
  [null, '会议将于星期二举行。'],
])('%s: %s', (tonality, text) => {
  expect(toneOf(text).tonality).toBe(tonality);
});

test('a title that only repeats the opening does not count', () => {
  const text = 'The room was nice, but the service was terrible.';
  expect(measureTone(readPassage(text), readPassage('The room was nice…'))).toEqual(toneOf(text));
});

test('one unpleasant word does not colour a long report', () => {
  expect(
    toneOf(`${'The committee meets on the second floor. '.repeat(60)}There was one problem.`).tonality,
  ).toBe('NEUTRAL');
});

test('another sentence of praise never lowers a score that was not positive', () => {
  const word = fc.constantFrom('good', 'bad', 'not', 'but', 'profit', 'fell', 'loss', 'table', ',', '.');
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const score = toneOf(words.join(' ')).score ?? 0;
      expect(Math.abs(score)).toBeLessThanOrEqual(1);
      if (score <= 0) expect(toneOf(`${words.join(' ')}\nWonderful.`).score).toBeGreaterThanOrEqual(score);
    }),
    { seed: 1 },
  );
});

test('articles carry their tone, can be filtered by it, and are summarised to any length', async () => {
  const app = await startTestApp();
  const lead = 'The new library delighted its first visitors on Monday.';
  await givenArticles(app, [
    { title: 'A wonderful opening', text: `${lead} It holds forty thousand books on three floors.` },
    { title: 'Storm destroys the pier', text: 'Two people were injured when the pier collapsed.' },
  ]);
  const { articles } = await app.visitor.ask(
    '{ articles(filter: { tonality: POSITIVE }) { nodes { tonality toneScore summaryWithin(words: 10) } } }',
  );
  expect(articles.nodes).toEqual([
    { tonality: 'POSITIVE', toneScore: expect.any(Number), summaryWithin: lead },
  ]);
  expect((await app.visitor.refused('{ articles { nodes { summaryWithin(words: 0) } } }')).code).toBe(
    'BAD_USER_INPUT',
  );
});

test("a digest's summary says each thing once", async () => {
  const app = await startTestApp();
  const articleIds = await givenArticles(app, [
    { text: 'The river flooded the old market on Sunday.' },
    { text: 'On Sunday the old market was flooded by the river.' },
    { text: 'Engineers will raise the embankment by a metre.' },
  ]);
  const moderator = await app.signInAs('MODERATOR');
  const { createDigest } = await moderator.ask(
    'mutation ($articleIds: [ID!]) { createDigest(input: { title: "Flood", articleIds: $articleIds }) { summary } }',
    { articleIds },
  );
  expect(createDigest.summary).toBe(
    'The river flooded the old market on Sunday. Engineers will raise the embankment by a metre.',
  );
});

test('a text in a language with no word lists has no tone, also if it was stored as neutral', async () => {
  const app = await startTestApp();
  const german =
    'Die Katastrophe hat die Stadt zerstört, und der Bürgermeister ist nach dem Unglück sofort zurückgetreten.';
  const english = 'The council meets on the second floor of the town hall.';
  const [articleId] = await givenArticles(app, [
    { title: 'Unglück', text: german },
    { title: 'Meeting', text: english },
    { title: 'Inflation steigt weiter' },
  ]);
  const moderator = await app.signInAs('MODERATOR');
  for (const text of [german, english]) {
    await moderator.ask(`mutation { postComment(articleId: ${articleId}, text: "${text}") { id } }`);
  }
  async function expectOneNeutralOfEach() {
    const { article, articles, articleFacet, statistics } = await moderator.ask(`{
      article(id: ${articleId}) { tonality toneScore comments { nodes { text tonality } } }
      articles(filter: { tonality: NEUTRAL }) { nodes { title } }
      articleFacet(by: TONALITY) { value count }
      statistics { intake { gathered neutral } }
    }`);
    expect(article).toMatchObject({ tonality: null, toneScore: null });
    expect(article.comments.nodes).toContainEqual({ text: german, tonality: null });
    expect(article.comments.nodes).toContainEqual({ text: english, tonality: 'NEUTRAL' });
    expect(articles.nodes).toEqual([{ title: 'Meeting' }]);
    expect(articleFacet).toEqual([{ value: 'NEUTRAL', count: 1 }]);
    expect(statistics.intake).toContainEqual({ gathered: 3, neutral: 1 });
  }
  await expectOneNeutralOfEach();

  const migration = new UnknownTone1798761600108();
  const runner = app.ctx.db.dataSource.createQueryRunner();
  await migration.down(runner);
  expect(await runner.query('select tonality from articles union select tonality from comments')).toEqual([
    { tonality: 'NEUTRAL' },
  ]);
  await runner.query("update articles set language = 'en' where language is null");
  await migration.up(runner);
  await runner.release();
  await expectOneNeutralOfEach();
});

test('a headline alone has a tone only in a language with word lists', async () => {
  const app = await startTestApp();
  const foreign = [
    'Grève massive à Paris',
    'Crise politique en France',
    'Bayern gewinnt Pokalfinale',
    'Das ist schlecht',
    'В Москве начался сильный пожар',
    'Правительство приняло решение',
  ];
  const own = ['Café reopens', 'Ivan devastates Grenada', 'Zelensky meets Scholz', 'Уряд ухвалив бюджет'];
  await givenArticles(
    app,
    [...foreign, ...own].map((title) => ({ title })),
  );
  const { articles } = await app.visitor.ask('{ articles { nodes { title tonality } } }');
  const withoutTone = articles.nodes.filter(({ tonality }) => tonality === null).map(({ title }) => title);
  expect(withoutTone.sort()).toEqual(foreign.sort());
});
