import { expect, test } from 'vitest';
import { runDueDigestPlans } from '../../src/newsroom/digests/index.js';
import { advanceClock, countStatements, startTestApp, type Client } from '../support/app.js';
import { givenArticles, sendThroughPipeline } from '../support/articles.js';
import { DAY, HOUR, startNewsroom } from '../support/newsroom.js';
import { day, ENGLISH, HINDI, prose, UKRAINIAN, written } from './samples.js';

const FERRY = [
  {
    title: 'Ferry Marigold runs aground off Skerry Point',
    text: 'The ferry Marigold ran aground off Skerry Point in thick fog. Lifeboats from Northford took 212 passengers ashore, and the coastguard is watching the hull for leaking fuel.',
  },
  {
    title: 'Passengers rescued from grounded ferry',
    text: 'All 212 passengers were rescued after the Marigold struck rocks near Skerry Point. The coastguard blamed fog, and praised the Northford lifeboat crews who reached the ferry.',
  },
  {
    title: 'Tugs fail to free the Marigold',
    text: 'Two tugs could not pull the Marigold off the rocks at Skerry Point. Divers will inspect the hull of the ferry, whose passengers spent the night in Northford, the coastguard said.',
  },
] as const;

/** The ids of each story's articles. */
async function stories(client: Client) {
  const data = await client.ask('{ stories(first: 50) { nodes { articles { id } } } }');
  return data.stories.nodes.map((story) => story.articles.map(({ id }) => id)).sort((a, b) => a[0] - b[0]);
}

async function storyIdOf(client: Client, id: string | undefined) {
  return (await client.ask(`{ article(id: ${id}) { story { id } } }`)).article.story?.id;
}

test('reports of one event make a story, whether they come together, one by one or at once', async () => {
  const app = await startTestApp();
  const dated = (year: number) =>
    FERRY.map((report, n) => ({ ...report, publishedAt: new Date(year, 0, n + 1) }));
  const together = await givenArticles(app, [
    ...dated(2020),
    { ...ENGLISH, publishedAt: new Date(2020, 0, 2) },
  ]);
  expect(await stories(app.visitor)).toEqual([together.slice(0, 3), [together[3]]]);

  await app.ctx.db.query('delete from articles');
  const inTurn = [];
  for (const report of dated(2021)) inTurn.push(...(await givenArticles(app, [report])));
  expect(await stories(app.visitor)).toEqual([inTurn]);

  await app.ctx.db.query('delete from articles');
  const atOnce = await Promise.all(dated(2022).map((report) => givenArticles(app, [report])));
  expect(await stories(app.visitor)).toEqual([atOnce.flat()]);
});

test('Ukrainian and Hindi reports are clustered too', async () => {
  const app = await startTestApp();
  const [a, b, c, d] = await givenArticles(app, [
    UKRAINIAN,
    {
      title: 'Громади долини отримали струм від сонячної електростанції',
      text: 'У старому кар’єрі запрацювали сонячні панелі з акумуляторами. Позику на електростанцію міська рада поверне за вісім років, а школи й лікарня матимуть світло.',
    },
    HINDI,
    {
      title: 'सौर ऊर्जा से घाटी के गाँवों को बिजली',
      text: 'बंद खदान पर बने संयंत्र से नौ हज़ार घरों तक बिजली पहुँची। किसानों के पंप अब बैटरी और सौर ऊर्जा से चलेंगे, पंचायत ने कर्ज़ लिया।',
    },
  ]);
  expect(await stories(app.visitor)).toEqual([
    [a, b],
    [c, d],
  ]);
});

test('templates, a few shared words, papers on one subject and a like event years later stay apart', async () => {
  const app = await startTestApp();
  const ids = await givenArticles(app, [
    ...[1, 2, 3].map((n) => ({ title: `Item ${n}`, text: `The body of item ${n}.` })),
    ...['Acme', 'Globex'].map((firm, n) => ({
      title: `${firm} reports quarterly results`,
      text: `${firm} said that revenue rose by ${n + 4} percent in the quarter, and kept its dividend.`,
    })),
    ...['budget', 'library'].map((thing) => ({ title: `City council approves new ${thing}` })),
    ...[4, 5].map((seed) => ({
      title: prose(seed, 3),
      text: `${prose(seed + 10, 3 + 20 * (seed - 4))}\nhttps://example.org/channel Produced by Example Comedy Studio Northford with Ann Sample and Bo Placeholder`,
    })),
    { title: 'Police seek driver after motorway crash' },
    { title: 'Bus driver honoured by police for honesty' },
    ...FERRY.slice(0, 2).map((report, n) => ({ ...report, doi: `10.1000/${n}` })),
    { ...FERRY[2], publishedAt: day(1) },
    { ...FERRY[2], text: FERRY[1].text.replace('All', 'The').slice(0, 60), publishedAt: day(900) },
    { title: '', text: '' },
    { title: '', text: '' },
  ]);
  expect(await stories(app.visitor)).toEqual(ids.map((id) => [id]));
});

test('a story has a title, timeline, sources and trend, all made of what the caller may read', async () => {
  const app = await startNewsroom();
  const [open, secret] = await Promise.all(
    [true, false].map(async (isPublic) => {
      const input = {
        name: isPublic ? 'Open' : 'Secret',
        url: `http://127.0.0.1/${isPublic}`,
        adapter: 'rss',
        public: isPublic,
      };
      const add = 'mutation ($input: AddSourceInput!) { addSource(input: $input) { id } }';
      return (await (await app.signInAs('ADMIN')).ask(add, { input })).addSource.id;
    }),
  );
  const ago = (hours: number) => new Date(app.ctx.now().getTime() - hours * HOUR);
  const [first, second, third, hidden, draft] = await givenArticles(app, [
    { ...FERRY[0], isPublic: false, sourceIds: [secret], publishedAt: ago(30) },
    { ...FERRY[1], sourceIds: [open, secret], publishedAt: ago(3) },
    { ...FERRY[2], sourceIds: [open], publishedAt: ago(2) },
    { ...ENGLISH, isPublic: false, publishedAt: ago(1) },
    { ...FERRY[0], ...written('DRAFT') },
  ]);
  const id = await storyIdOf(app.moderator, first);
  const read = `{ story(id: ${id}) { title isNew trend articleCount sources { name } timeline { articleCount }
    articles { id startsStory } } articles(filter: { storyId: ${id} }) { totalCount } stories { totalCount } }`;

  const staff = await app.moderator.ask(read);
  expect(staff.story).toMatchObject({
    title: FERRY[0].title,
    isNew: false,
    trend: 'RISING',
    articleCount: 3,
  });
  expect(staff.story.sources).toEqual([{ name: 'Secret' }, { name: 'Open' }]);
  const { story, ...counts } = await app.visitor.ask(read);
  expect(story).toMatchObject({
    title: FERRY[1].title,
    isNew: true,
    articleCount: 2,
    sources: [{ name: 'Open' }],
  });
  expect(story.articles).toEqual([
    { id: second, startsStory: true },
    { id: third, startsStory: false },
  ]);
  expect(story.timeline.reduce((sum, { articleCount }) => sum + articleCount, 0)).toBe(2);
  expect(counts).toEqual({ articles: { totalCount: 2 }, stories: { totalCount: 1 } });

  const hiddenId = await storyIdOf(app.moderator, hidden);
  expect(await app.visitor.ask(`{ a: story(id: ${hiddenId}) { id } b: story(id: "x") { id } }`)).toEqual({
    a: null,
    b: null,
  });
  expect(await storyIdOf(app.moderator, draft)).toBeUndefined();

  for (const [order, expected] of [
    ['RECENT', [hiddenId, id]],
    ['TRENDING', [id, hiddenId]],
  ]) {
    const page = `query ($after: String) { stories(first: 1, after: $after, order: ${order}) {
      nodes { id } pageInfo { endCursor hasNextPage } } }`;
    const one = (await app.moderator.ask(page)).stories;
    const two = (await app.moderator.ask(page, { after: one.pageInfo.endCursor })).stories;
    expect([one.nodes[0].id, two.nodes[0].id, two.pageInfo.hasNextPage]).toEqual([...expected!, false]);
  }
  const nested = (size: number) => () =>
    app.moderator.ask(
      `{ stories(first: ${size}) { nodes { sources { name } timeline { day } articles { story { id } } } } }`,
    );
  expect(await countStatements(nested(2))).toBe(await countStatements(nested(1)));
});

test('a story keeps its id through edits and merges; a rewritten article leaves it', async () => {
  const app = await startTestApp();
  const [north, south] = [prose(1, 12), prose(2, 12)];
  const both = north
    .split(' ')
    .map((word, n) => `${word} ${south.split(' ')[n]}`)
    .reverse();
  const [one, other] = await givenArticles(app, [{ title: north }, { title: south }]);
  const before = [await storyIdOf(app.visitor, one), await storyIdOf(app.visitor, other)];
  expect(before[0]).not.toBe(before[1]);

  const [bridge] = await givenArticles(app, [{ title: both.join(' ') }]);
  const id = await storyIdOf(app.visitor, bridge);
  expect(before).toContain(id);
  for (const cited of before) {
    const data = await app.visitor.ask(
      `{ story(id: ${cited}) { id } articles(filter: { storyId: ${cited} }) { totalCount } }`,
    );
    expect(data).toEqual({ story: { id }, articles: { totalCount: 3 } });
  }

  for (const [articleId, title] of [
    [one, `${north} again`],
    [other, prose(3, 12)],
  ]) {
    await app.ctx.db.query('update articles set title = $2, content_version = 2 where id = $1', [
      articleId,
      title,
    ]);
    await sendThroughPipeline(app.ctx, [articleId!]);
  }
  expect(await stories(app.visitor)).toEqual([[one, bridge], [other]]);
  expect(await storyIdOf(app.visitor, one)).toBe(id);
});

test('a written article joins its story when it is published', async () => {
  const app = await startNewsroom();
  const [gathered] = await givenArticles(app, [FERRY[0]]);
  const ours = await app.publish(await app.signInAs('AUTHOR'), {
    title: FERRY[1].title,
    html: FERRY[1].text,
  });
  expect(await stories(app.visitor)).toEqual([[gathered, ours]]);
});

test('a digest from a filter or plan has one entry per story; hand-picked articles stay as given', async () => {
  const app = await startNewsroom();
  const [first, copy, second, solar] = await givenArticles(
    app,
    [FERRY[0], FERRY[0], FERRY[1], ENGLISH].map((report, n) => ({
      ...report,
      url: `https://example.org/${n}`,
      publishedAt: day(n + 1),
    })),
  );
  const entriesOf = async (id: string) => {
    const { digest } = await app.moderator.ask(
      `{ digest(id: ${id}) { entries { article { id } otherSources { id } } } }`,
    );
    return digest.entries.map((entry) => [entry.article.id, ...entry.otherSources.map((other) => other.id)]);
  };
  const byStory = [[solar], [second, first, copy]];
  const filtered = await app.digest({ filter: {}, limit: 2 });
  expect(await entriesOf(filtered)).toEqual(byStory);
  expect(await entriesOf(await app.digest({ articleIds: [first, second] }))).toEqual([[first], [second]]);
  for (const format of ['TEXT', 'MARKDOWN', 'HTML', 'ATOM']) {
    const { digest } = await app.moderator.ask(`{ digest(id: ${filtered}) { rendered(format: ${format}) } }`);
    for (const part of [FERRY[0].title, 'https://example.org/1']) expect(digest.rendered).toContain(part);
  }

  await app.moderator.ask(
    'mutation { createDigestPlan(input: { title: "Hourly", schedule: "0 * * * *" }) { id } }',
  );
  for (let run = 0; run < 2; run++) {
    advanceClock(DAY / 12);
    await runDueDigestPlans(app.ctx);
  }
  const { digests } = await app.moderator.ask('{ digests { totalCount nodes { id } } }');
  expect(digests.totalCount).toBe(3);
  expect(await entriesOf(digests.nodes[0].id)).toEqual(byStory);

  await givenArticles(app, [{ ...FERRY[2], publishedAt: day(5) }]);
  expect(await entriesOf(filtered)).toEqual(byStory);
});
