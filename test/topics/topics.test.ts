import { expect, test } from 'vitest';
import { runDueDigestPlans } from '../../src/newsroom/digests/index.js';
import { searchPage } from '../search/support.js';
import { advanceClock, startTestApp, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const ARTICLES = [
  { title: 'Final', text: 'Basketball final: a late dunk and twelve rebounds settled the playoffs.' },
  { title: 'Derby', text: 'The basketball derby turned on rebounds, with one dunk in overtime.' },
  { title: 'Shoes', text: 'Shares of a basketball shoe maker fell as investors doubted profits.' },
  { title: 'Report', text: 'Hawks took the playoffs opener in overtime through rebounds and a dunk.' },
  { title: 'Banks', text: 'Investors sold bank shares after weak profits.' },
  {
    title: 'Hidden',
    text: 'Scouts rate his basketball rebounds and dunk, says a zeppelin pilot.',
    isPublic: false,
  },
];
const TOPIC = 'id keywordSets { words } matches { nodes { title } } judged(relevant: true) { totalCount }';
const JUDGE = `mutation ($id: ID!, $article: ID!, $relevant: Boolean!) {
  topic: judgeArticles(topicId: $id, articleIds: [$article], relevant: $relevant) { ${TOPIC} } }`;
const CREATE = `mutation ($words: String!) { topic: createTopic(words: $words) { ${TOPIC} } }`;

const titlesOf = (list: { nodes: { title: string }[] }) => list.nodes.map(({ title }) => title);
const filtered = async (client: Client, id: string) =>
  titlesOf(
    (await client.ask(`{ articles(filter: { topicId: ${id} }) { nodes { title } } }`)).articles,
  ).sort();

async function startTopic(role: 'READER' | 'ADMIN') {
  const app = await startTestApp();
  const ids = await givenArticles(app, ARTICLES);
  const owner = await app.signInAs(role);
  const { topic: fresh } = await owner.ask(CREATE, { words: 'basketball' });
  const { id } = fresh;
  async function teach() {
    await owner.ask(JUDGE, { id, article: ids[0], relevant: true });
    await owner.ask(JUDGE, { id, article: ids[1], relevant: true });
    return (await owner.ask(JUDGE, { id, article: ids[2], relevant: false })).topic;
  }
  return { app, ids, owner, id, fresh, teach };
}

test('a basketball topic comes to find reports without the word, old and new, and can unlearn', async () => {
  const { app, ids, owner, id, fresh, teach } = await startTopic('READER');
  expect(titlesOf(fresh.matches).sort()).toEqual(['Derby', 'Final', 'Shoes']);
  const taught = await teach();
  expect(titlesOf(taught.matches)).toEqual(['Report']);
  expect(['dunk', 'rebounds']).toContain(taught.keywordSets[0].words[0]);

  await givenArticles(app, [
    { title: 'Later', text: 'Nine rebounds, then a dunk: overtime again for the Owls.' },
    { title: 'Rain', text: 'Showers will cross the coast tonight.' },
  ]);
  expect(await filtered(owner, id)).toEqual(['Derby', 'Final', 'Later', 'Report']);
  const PAGE = `query ($after: String) { topic(id: ${id}) {
    matches(first: 1, after: $after) { totalCount nodes { title } pageInfo { endCursor } } } }`;
  const first = (await owner.ask(PAGE)).topic.matches;
  const second = (await owner.ask(PAGE, { after: first.pageInfo.endCursor })).topic.matches;
  expect([first.totalCount, ...[first, second].flatMap(titlesOf).sort()]).toEqual([2, 'Later', 'Report']);

  const { topic } = await owner.ask(
    `mutation { topic: undoJudgments(topicId: ${id}, articleIds: [${ids[1]}]) { ${TOPIC} } }`,
  );
  expect(topic.judged.totalCount).toBe(1);
  expect(titlesOf(topic.matches)).toContain('Derby');
});

test('a topic is private, and takes only what its owner may read', async () => {
  const { app, ids, owner, id } = await startTopic('READER');
  const admin = await app.signInAs('ADMIN');
  expect(await admin.ask(`{ topics { id } topic(id: ${id}) { id } }`)).toEqual({ topics: [], topic: null });
  expect([await filtered(admin, id), await filtered(app.visitor, id)]).toEqual([[], []]);
  const refusals = [
    await admin.refused(JUDGE, { id, article: ids[0], relevant: true }),
    await admin.refused(`mutation { deleteTopic(id: ${id}) }`),
    await admin.refused(`mutation { createDigestPlan(input: {
      title: "Hoops", schedule: "0 7 * * *", filter: { topicId: ${id} } }) { id } }`),
    await owner.refused(JUDGE, { id, article: ids[5], relevant: true }),
  ];
  expect(refusals.map(({ code }) => code)).toEqual(Array(4).fill('NOT_FOUND'));
  expect((await owner.refused(CREATE, { words: 'the ?' })).code).toBe('BAD_USER_INPUT');
  await owner.ask(`mutation { deleteTopic(id: ${id}) }`);
  expect(await filtered(owner, id)).toEqual([]);
});

test("a topic drives digests, plans, public periodicals and a crawler's keywords", async () => {
  const { app, owner, id, teach } = await startTopic('ADMIN');
  const { addSource } = await owner.ask(`mutation {
    addSource(input: { adapter: "crawler", url: "${app.origin}/", config: { depth: 1 } }) { id } }`);
  await owner.ask(`mutation { setCrawlerTopic(sourceId: ${addSource.id}, topicId: ${id}) { id } }`);
  const { keywordSets } = await teach();
  const filter = `filter: { topicId: ${id} }`;
  await owner.ask(`mutation {
    createDigest(input: { title: "By hand", ${filter} }) { id }
    createDigestPlan(input: { title: "By plan", schedule: "* * * * *", ${filter} }) { id } }`);
  const { createPeriodical } = await owner.ask(
    `mutation { createPeriodical(input: { public: true, ${filter} }) { articleCount } }`,
  );
  expect(createPeriodical.articleCount).toBe(3);
  advanceClock(120_000);
  await runDueDigestPlans(app.ctx);
  const { digests } = await owner.ask('{ digests { nodes { entries { article { title } } } } }');
  expect(digests.nodes).toHaveLength(2);
  for (const { entries } of digests.nodes) {
    expect(entries.length).toBeGreaterThan(0);
    for (const { article } of entries) {
      expect(['Final', 'Derby', 'Report', 'Hidden']).toContain(article.title);
    }
  }

  await app.drainJobs();
  const { source } = await owner.ask(`{ source(id: ${addSource.id}) { config } }`);
  expect(source.config).toMatchObject({ depth: 1, keywords: ['basketball', keywordSets[0].words[0]] });
});

test('narrowing terms come from visible articles, with the counts that they then give', async () => {
  const app = await startTestApp();
  await givenArticles(app, ARTICLES);
  for (const query of ['basketball', 'dunk profits', '(dunk OR shares -bank', 'dunk) "shares']) {
    const { narrowingTerms } = await app.visitor.ask(
      'query ($query: String!) { narrowingTerms(query: $query, first: 20) { word query count } }',
      { query },
    );
    const { totalCount } = await searchPage(app.visitor, query);
    expect(narrowingTerms.length).toBeGreaterThan(0);
    for (const term of narrowingTerms) {
      expect(term.word).not.toBe('zeppelin');
      expect(term.count).toBeLessThan(totalCount);
      expect((await searchPage(app.visitor, term.query)).totalCount).toBe(term.count);
    }
  }
});

test('results fall into labelled clusters by every measure', async () => {
  const app = await startTestApp();
  await givenArticles(app, ARTICLES);
  for (const similarity of ['COSINE', 'DICE', 'JACCARD']) {
    const { searchClusters } = await app.visitor.ask(`{
      searchClusters(query: "dunk shares", similarity: ${similarity}) { labels nodes: articles { title } } }`);
    expect(searchClusters.map((cluster) => titlesOf(cluster).sort())).toEqual([
      ['Derby', 'Final', 'Report'],
      ['Banks', 'Shoes'],
    ]);
    expect(searchClusters[1].labels.sort()).toEqual(['investors', 'profits', 'shares']);
  }
  expect(await app.visitor.ask('{ searchClusters(query: "walrus") { size } }')).toEqual({
    searchClusters: [],
  });
});
