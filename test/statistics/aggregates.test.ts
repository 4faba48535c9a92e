import { expect, test } from 'vitest';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { DAY, prose, startNewsroom } from '../support/newsroom.js';

const GOOD = 'It was a wonderful, happy success and everybody loved the excellent result.';
const BAD = 'It was a terrible disaster, and the horrible crash killed and injured many.';

test('intake is counted by UTC day, week and month, without gaps, drafts or copies', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const [first] = await givenArticles(app, [
    { title: 'Good', text: GOOD, publishedAt: new Date('2024-03-31T23:59:59Z') },
    { title: 'Bad', text: BAD, publishedAt: new Date('2024-04-01T00:00:00Z'), isPublic: false },
    { title: 'Twice', text: prose('twice'), publishedAt: new Date('2024-04-03T08:00:00Z') },
    { title: 'Twice', text: prose('twice'), publishedAt: new Date('2024-04-03T09:00:00Z') },
    { title: 'Late', text: prose('late'), publishedAt: new Date('2024-04-04T00:00:00Z') },
  ]);
  const science = await app.category('Science');
  await app.categorise(first, await app.category('Physics', science));
  await app.draft(author);
  await app.publish(author, { html: prose('own') });

  const period = 'period: { from: "2024-03-31T12:00:00Z", to: "2024-04-03T01:00:00Z" }';
  const { all, narrowed, lately } = await author.ask(`{
    all: statistics(${period}) {
      days: intake { gathered copies positive negative }
      weeks: intake(step: WEEK) { start gathered }
      months: intake(step: MONTH) { start gathered }
    }
    narrowed: statistics(${period}, filter: { categoryId: ${science} }) { intake { gathered } }
    lately: statistics(filter: { authorId: ${author.id} }) { intake { written } }
  }`);
  expect(all.days.map(Object.values)).toEqual([
    [1, 0, 1, 0],
    [1, 0, 0, 1],
    [0, 0, 0, 0],
    [1, 1, 0, 0],
  ]);
  expect(all.weeks).toEqual([
    { start: '2024-03-25T00:00:00.000Z', gathered: 1 },
    { start: '2024-04-01T00:00:00.000Z', gathered: 2 },
  ]);
  expect(all.months.map(Object.values)).toEqual([
    ['2024-03-01T00:00:00.000Z', 1],
    ['2024-04-01T00:00:00.000Z', 2],
  ]);
  expect(narrowed.intake.flatMap(Object.values)).toEqual([1, 0, 0, 0]);
  expect(lately.intake).toHaveLength(30);
  expect(lately.intake.filter(({ written }) => written > 0)).toEqual([{ written: 1 }]);

  const ask = (input: string) => `{ statistics(${input}) { from } }`;
  const reader = await app.signInAs('READER');
  expect((await reader.refused(ask(period))).code).toBe('FORBIDDEN');
  expect((await author.refused(ask(`articleId: ${await app.draft(app.moderator)}`))).code).toBe('NOT_FOUND');
  expect((await author.refused(ask('period: { from: "2001-01-01T00:00:00Z" }'))).message).toMatch(/731 days/);
  expect((await author.refused(ask('period: { from: "2999-01-01T00:00:00Z" }'))).message).toMatch(/after/);
});

test('the audience is counted overall and per article, author and source, and ranks the articles', async () => {
  const app = await startNewsroom();
  const [author, reader] = [await app.signInAs('AUTHOR'), await app.signInAs('READER')];
  const own = await app.publish(author, { html: prose('own') });
  const [gathered] = await givenArticles(app, [{ text: prose('other'), sourceIds: ['7'] }]);
  await reader.ask(`mutation { a: recordView(id: ${own}) b: recordView(id: ${gathered}) }`);
  advanceClock(DAY);
  await app.visitor.ask(`mutation { recordView(id: ${gathered}, referrer: "https://example.org") }`);
  await reader.ask(`mutation {
    rateArticle(id: ${own}, stars: 5) { id }
    postComment(articleId: ${own}, text: "Thank you, that cleared it up.") { id }
  }`);

  async function lastTwoDays(scope: string) {
    const { statistics } = await author.ask(
      `{ statistics(${scope}) { audience { views referredViews votes averageStars comments } } }`,
    );
    return statistics.audience.slice(-2).map(Object.values);
  }
  const ofOwn = [
    [1, 0, 0, null, 0],
    [0, 0, 1, 5, 1],
  ];
  expect(await lastTwoDays('filter: {}')).toEqual([
    [2, 0, 0, null, 0],
    [1, 1, 1, 5, 1],
  ]);
  expect(await lastTwoDays(`articleId: ${own}`)).toEqual(ofOwn);
  expect(await lastTwoDays(`filter: { authorId: ${author.id} }`)).toEqual(ofOwn);
  expect(await lastTwoDays('filter: { sourceId: 7 }')).toEqual([
    [1, 0, 0, null, 0],
    [1, 1, 0, null, 0],
  ]);

  const { statistics } = await author.ask(`{ statistics {
    rated: topArticles { id } read: topArticles(by: VIEWS, limit: 1) { id }
    portrait(by: AUTHOR) { rows { trait { label } articles share views } }
  } }`);
  expect(statistics).toEqual({
    rated: [{ id: own }, { id: gathered }],
    read: [{ id: gathered }],
    portrait: { rows: [{ trait: { label: 'Sample author' }, articles: 1, share: 0.5, views: 1 }] },
  });
});

test('portraits and co-occurrence tables count released articles, and leave dates out', async () => {
  const app = await startNewsroom();
  const ids = await givenArticles(app, [
    { title: 'One', text: `On 3 May 2024 a team from France met one from Germany. ${GOOD}` },
    { title: 'Two', text: `Trains between Germany and France stopped on 3 May 2024. ${BAD}` },
    { title: 'Three', text: 'The tea harvest in Japan began on 3 May 2024, the ministry said.' },
    { title: 'Four', text: 'The museum in France has a new roof, which was put up this year.' },
  ]);
  const [europe, asia] = [await app.category('Europe'), await app.category('Asia')];
  for (const [position, id] of ids.entries()) await app.categorise(id, position === 2 ? asia : europe);
  await app.draft(app.moderator, { html: 'A secret meeting of Japan and France was held in Brazil.' });
  await app.drainJobs();

  const pairs = 'pairs { row { label } column { label } articles lift }';
  const { statistics } = await app.moderator.ask(`{ statistics {
    portrait(by: ENTITY) { articles isPartial rows { trait { label } articles positive negative } }
    entities: cooccurrence(rows: ENTITY, columns: ENTITY) { ${pairs} }
    mixed: cooccurrence(rows: CATEGORY, columns: ENTITY) { ${pairs} }
    keywords: cooccurrence(rows: CATEGORY, columns: KEYWORD, limit: 50) { ${pairs} }
  } }`);
  const cells = (table) =>
    table.pairs.map((pair) => [pair.row.label, pair.column.label, pair.articles, pair.lift]);
  expect(statistics.portrait).toMatchObject({
    articles: 4,
    isPartial: false,
    rows: [
      { trait: { label: 'France' }, articles: 3 },
      { trait: { label: 'Germany' }, articles: 2, positive: 1, negative: 1 },
      { trait: { label: 'Japan' }, articles: 1 },
    ],
  });
  expect(cells(statistics.entities)).toEqual([['France', 'Germany', 2, 4 / 3]]);
  expect(cells(statistics.mixed)).toEqual([
    ['Europe', 'France', 3, 4 / 3],
    ['Europe', 'Germany', 2, 4 / 3],
    ['Asia', 'Japan', 1, 4],
  ]);
  expect(cells(statistics.keywords)).toContainEqual(['Asia', expect.stringContaining('harvest'), 1, 4]);
  expect(
    (await app.moderator.refused('{ statistics { portrait(by: SOURCE, limit: 201) { articles } } }')).code,
  ).toBe('BAD_USER_INPUT');
});
