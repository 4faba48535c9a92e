import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maintainLatentSpace } from '../../src/discovery/search/index.js';
import { startTestApp, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { searchPage, titlesFound } from './support.js';

const SECRET = 'Captain John Doe hid the zeppelin in Madrid.';
const PRICE = `mutation ($id: ID!, $price: MoneyInput, $teaser: String) {
  setArticlePrice(id: $id, price: $price, teaser: $teaser) { id } }`;
const price = { amount: 100, currency: 'EUR' };
const SEARCH = `search(query: $text) { totalCount didYouMean nearest { title }
  nodes { title snippet { html } related { title } }
  entities: facet(by: ENTITY) { label count } days: facet(by: DAY) { count } }`;
const FIELDS = [
  SEARCH,
  'newest: search(query: $text, order: DATE) { nodes { title } }',
  'blend: search(query: $text, order: BLEND) { nodes { title } }',
  'searchCompletions(text: $text)',
  'narrowingTerms(query: $text) { word count }',
  'searchClusters(query: $text) { labels articles { title } children { labels } }',
  'archive(term: $text, type: "*") { cells { entity { name } articleCount } }',
];

async function start() {
  const app = await startTestApp();
  const moderator = await app.signInAs('MODERATOR');
  const [paidId] = await givenArticles(app, [
    { title: 'Harbour report', text: `${SECRET} Cranes stood idle.` },
    { title: 'Harbour ferry', text: 'The harbour ferry sailed to London.' },
    { title: 'Harbour dues', text: 'Dues rose for every trawler.' },
    { title: 'Memo', text: `Harbour staff know. ${SECRET}`, isPublic: false },
  ]);
  await moderator.ask(PRICE, { id: paidId, price, teaser: 'An exclusive on tugboats.' });
  return { app, moderator, paidId };
}

test('drafts, private articles and paid text change no answer of a visitor or a reader', async () => {
  const { app, moderator } = await start();
  await moderator.ask(
    'mutation ($body: String!) { createArticle(input: { title: "Harbour draft", markdown: $body }) { id } }',
    { body: SECRET },
  );
  const everything = (client: Client, text: string) =>
    client.ask(`query ($text: String!) { ${FIELDS.join(' ')} }`, { text });
  const WHERE = '{ ask(question: "Where is the zeppelin?") { answers { text } } }';
  expect((await everything(moderator, 'zeppelin')).search.totalCount).toBeGreaterThan(1);
  expect((await moderator.ask(WHERE)).ask.answers).toEqual([{ text: 'Madrid' }]);

  for (const client of [app.visitor, await app.signInAs('READER')]) {
    const nothing = await everything(client, 'qqq');
    for (const text of ['zeppelin', 'zepelin', 'zep', 'zep*', '"hid the zeppelin"', 'Madrid', SECRET]) {
      expect(await everything(client, text), text).toEqual(nothing);
    }
    const open = await everything(client, 'harbour');
    expect(open.search.totalCount).toBe(3);
    expect(JSON.stringify(open)).not.toMatch(/zeppelin|madrid|doe|crane|memo|draft/i);
    expect(await searchPage(client, 'harbour -zeppelin')).toMatchObject({ totalCount: 3 });
    const cursorOf = async (query: string) => (await searchPage(client, query)).endCursor;
    expect(await cursorOf('harbour zeppelin')).toBe(await cursorOf('harbour qqq'));
    expect((await client.ask(WHERE)).ask.answers).toEqual([]);
  }
});

test('a priced article is found by its current teaser until it is bought or free', async () => {
  const { app, moderator, paidId: id } = await start();
  const buyer = await app.signInAs('READER');
  await app.ctx.db.query('insert into article_purchases (article_id, user_id) values ($1, $2)', [
    id,
    buyer.id,
  ]);
  const found = (client: Client) =>
    Promise.all(
      ['tugboat', 'pilots', 'cranes'].map(async (word) => (await titlesFound(client, word)).length),
    );
  expect([await found(app.visitor), await found(buyer)]).toEqual([
    [1, 0, 0],
    [0, 0, 1],
  ]);
  await moderator.ask(PRICE, { id, price, teaser: 'About pilots.' });
  expect(await found(app.visitor)).toEqual([0, 1, 0]);
  await moderator.ask(PRICE, { id, price: null });
  expect(await found(app.visitor)).toEqual([0, 0, 1]);
});

test('paid text draws an article neither into a topic nor among related articles', async () => {
  const { app, moderator } = await start();
  const reader = await app.signInAs('READER');
  for (const client of [reader, moderator]) {
    await client.ask('mutation { createTopic(words: "comet") { id } }');
  }
  const [freeId, id] = await givenArticles(app, [
    { title: 'Free', text: 'A comet with a long tail.' },
    { title: 'Paid', text: 'Comet, comet: whose tail glows?' },
    ...Array.from({ length: 60 }, (_, i) => ({
      title: `n${i}`,
      text: `w${i % 7} w${i % 11} x${i % 5} y${i}`,
    })),
  ]);
  await moderator.ask(PRICE, { id, price, teaser: 'Look up.' });
  await maintainLatentSpace(app.ctx);
  const seen = async (client: Client) =>
    JSON.stringify(
      await client.ask(
        `{ topics { matches { nodes { title } } } article(id: ${freeId}) { related { title } } }`,
      ),
    ).match(/Paid/g);
  expect([await seen(reader), await seen(moderator)]).toEqual([null, ['Paid', 'Paid']]);
});

test('odd text gives every field an answer or a clear refusal', async () => {
  const { app } = await start();
  const reader = await app.signInAs('READER');
  const operations = [
    ...FIELDS,
    'ask(question: $text) { answers { text } }',
    'archive(date: $text) { isComplete }',
    'archive(type: $text) { isComplete }',
    'search(query: "harbour", after: $text) { totalCount }',
  ].map((field) => `query ($text: String!) { ${field} }`);
  operations.push('mutation ($text: String!) { createTopic(words: $text) { id } }');
  async function tryAll(text: string) {
    for (const operation of operations) {
      const { errors = [] } = await reader.send(operation, { text });
      for (const { extensions } of errors) {
        expect(extensions.code, `${operation} ${text}`).toBe('BAD_USER_INPUT');
      }
    }
  }
  const pieces = [
    ...'"()-* \\%_\'{.\0',
    '..',
    '\ud800',
    'AND ',
    'NOT ',
    'harbour ',
    'who ',
    'कब ',
    'ि',
    'ﷺ',
    '9999',
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 8 }), (typed) =>
      tryAll(typed.join('')),
    ),
    { seed: 1, numRuns: 25 },
  );
  const texts = [
    '',
    'NOT harbour',
    'the',
    'x'.repeat(4000),
    'ﷺ'.repeat(4000),
    'harbour '.repeat(500),
    '0000',
    '9999-12-31',
    'who sailed in the last 999 years',
    'who sailed on 31 February 0001',
    'constructor __proto__',
  ];
  for (const text of texts) await tryAll(text);
});

test('narrowing terms narrow a query whose parentheses or quotes have no partner', async () => {
  const { app } = await start();
  const terms = async (query: string) =>
    (
      await app.visitor.ask('query ($query: String!) { narrowingTerms(query: $query) { word count } }', {
        query,
      })
    ).narrowingTerms;
  const expected = await terms('harbour qqq');
  expect(expected).not.toEqual([]);
  for (const query of ['harbour (qqq', 'harbour) qqq', 'harbour "qqq']) {
    expect(await terms(query)).toEqual(expected);
  }
});
