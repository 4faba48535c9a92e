import { once } from 'node:events';
import { request } from 'node:http';
import { getIntrospectionQuery } from 'graphql';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { Database } from '../../src/platform/database/database.js';
import { startTestApp, useRealPasswordCost, type TestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { keyOf, until } from '../support/callers.js';

const COUNT = '{ articles { totalCount } }';
const NEWEST = '{ articles { nodes { title } } }';
const ENDLESS =
  'select count(*) from generate_series(1, 3000) a, generate_series(1, 3000) b, generate_series(1, 3000) c';

const aliased = (field: string, times: number) =>
  Array.from({ length: times }, (_, index) => `a${index}: ${field}`).join(' ');

/** As a visitor behind a proxy on this machine. */
async function post(app: TestApp, query: string, from: string, { token = '', signal = undefined } = {}) {
  const response = await fetch(`${app.origin}/graphql`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'x-forwarded-for': from,
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify({ query }),
    signal,
  });
  return { status: response.status, ...(await response.json()) };
}

/** A small store has no slow statement, so the count of articles is replaced by one. */
function slowDownCounts(slowSql: string) {
  const seen = { started: 0, ended: 0 };
  const { query } = Database.prototype;
  const spy = vi.spyOn(Database.prototype, 'query').mockImplementation(function (sql, values) {
    if (!sql.startsWith('select count(*)::int as count from articles')) return query.call(this, sql, values);
    seen.started++;
    return query.call(this, slowSql).finally(() => seen.ended++);
  });
  onTestFinished(() => spy.mockRestore());
  return seen;
}

async function expectQuietDatabase(app: TestApp) {
  const busy = "select from pg_stat_activity where state = 'active' and query = $1";
  // The embedded database would not answer at all while the statement ran.
  await until(async () => expect(await app.ctx.db.query(busy, [ENDLESS])).toEqual([]));
}

test('a query ends at its deadline, and so do its statements', async () => {
  const app = await startTestApp({ GLEANER_REQUEST_SECONDS: '1.5' });
  const counts = slowDownCounts(ENDLESS);
  const { status, errors } = await post(app, `{ ${aliased('articles { totalCount }', 24)} }`, '192.0.2.1');
  expect([status, errors[0].extensions.code]).toEqual([429, 'RATE_LIMITED']);
  expect(errors[0].message).toContain('time limit of 1.5 seconds');
  await until(() => expect(counts).toEqual({ started: 24, ended: 24 }));
  await expectQuietDatabase(app);
  expect((await fetch(`${app.origin}/readyz`)).status).toBe(200);
  await app.visitor.ask(NEWEST);
});

test('a query ends when its caller hangs up', async () => {
  const app = await startTestApp({ GLEANER_REQUEST_SECONDS: '600' });
  const counts = slowDownCounts(ENDLESS);
  const leaving = new AbortController();
  const answer = post(app, COUNT, '192.0.2.1', { signal: leaving.signal });
  await until(() => expect(counts.started).toBe(1));
  leaving.abort();
  await expect(answer).rejects.toThrow();
  await until(() => expect(counts.ended).toBe(1));
  await expectQuietDatabase(app);
});

test('a mutation is carried out although its caller hangs up', async () => {
  const app = await startTestApp();
  const moderator = await app.signInAs('MODERATOR');
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${moderator.token}` };
  await app.ctx.db.transaction(async (tx) => {
    await tx.query('lock table categories');
    const sending = request(`${app.origin}/graphql`, { method: 'POST', headers }).on('error', () => {});
    sending.end(JSON.stringify({ query: 'mutation { createCategory(input: { name: "Rivers" }) { id } }' }));
    await once(sending, 'finish');
    // A round trip to the server, which has read the mutation by then.
    await fetch(`${app.origin}/healthz`);
    sending.destroy();
    await fetch(`${app.origin}/healthz`);
  });
  await until(async () =>
    expect(await app.visitor.ask('{ categories { name } }')).toEqual({ categories: [{ name: 'Rivers' }] }),
  );
});

test("one client's costly requests wait behind each other, and not before anybody else's", async () => {
  const app = await startTestApp({ GLEANER_CACHE_MB: '0', GLEANER_REQUEST_SECONDS: '60' });
  slowDownCounts('select 1 as count from pg_sleep(0.004)');
  const order: string[] = [];
  const ask = (who: string, query: string) => post(app, query, who).then(() => order.push(who));
  const flood = Array.from({ length: 30 }, () =>
    ask('192.0.2.1', `{ ${aliased('articles { totalCount }', 10)} }`),
  );
  await Promise.race(flood);
  await Promise.all([ask('192.0.2.2', COUNT), ask('192.0.2.3', NEWEST), ...flood]);
  expect(order.indexOf('192.0.2.2')).toBeLessThan(20);
  expect(order.indexOf('192.0.2.3')).toBeLessThan(20);
});

test('a right password does not wait for a hundred wrong ones', async () => {
  const app = await startTestApp({ GLEANER_REQUEST_SECONDS: '1' });
  useRealPasswordCost();
  const admin = await app.signInAs('ADMIN');
  await admin.ask(
    'mutation { createUser(input: { name: "R", email: "r@example.org", password: "the right one", role: READER }) { id } }',
  );
  const login = (email: string, password: string, from: string) =>
    post(app, `mutation { login(email: "${email}", password: "${password}") { token } }`, from);
  let refused = 0;
  const wrong = Array.from({ length: 100 }, (_, n) =>
    login(`r${n}@example.org`, 'a wrong one', '192.0.2.1').then(() => refused++),
  );
  await Promise.race(wrong);
  expect((await login('r@example.org', 'the right one', '192.0.2.2')).data.login.token).toBeTruthy();
  expect(refused).toBeLessThan(10);
  await Promise.all(wrong);
});

test.skipIf(process.env.TEST_DATABASE_URL)(
  "a visitor who stalls the embedded database for others must rest, but not a site's own server",
  async () => {
    const app = await startTestApp({ GLEANER_CACHE_MB: '0' });
    const { token } = await keyOf(app, await app.signInAs('ADMIN'), 'READER');
    slowDownCounts('select 1 as count from pg_sleep(0.7)');
    async function countInCompany(count: () => Promise<{ errors?: { message: string }[] }>) {
      await post(app, NEWEST, '192.0.2.9');
      return (await count()).errors?.[0].message;
    }

    for (let round = 0; round < 2; round++) {
      expect(await countInCompany(() => post(app, COUNT, '192.0.2.2', { token }))).toBeUndefined();
      expect(await countInCompany(() => app.visitor.send(COUNT))).toBeUndefined();
    }
    expect(await countInCompany(() => post(app, COUNT, '192.0.2.1'))).toBeUndefined();
    expect(await countInCompany(() => post(app, COUNT, '192.0.2.1'))).toMatch(/Try again in \d+ seconds/);
    expect((await post(app, NEWEST, '192.0.2.1')).errors).toBeUndefined();
  },
);

test('staff wait neither behind the visitors at their address, nor in vain for a slow line', async () => {
  const app = await startTestApp({ GLEANER_REQUEST_SECONDS: '1.5' });
  const { token } = await app.signInAs('MODERATOR');
  function startSending(extra = {}) {
    const headers = { 'content-type': 'application/json', 'x-forwarded-for': '192.0.2.1', ...extra };
    const sending = request(`${app.origin}/graphql`, { method: 'POST', headers }).on('error', () => {});
    onTestFinished(() => void sending.destroy());
    sending.write('{"query":');
    return { sending, status: once(sending, 'response').then(([{ statusCode }]) => statusCode) };
  }
  const editor = startSending({ authorization: `Bearer ${token}` });
  const visitors = Array.from({ length: 3 }, () => startSending().status);
  await fetch(`${app.origin}/healthz`);
  const read = post(app, NEWEST, '192.0.2.1', { token }).then(({ status }) => status);
  expect(await Promise.race([read, ...visitors])).toBe(200);
  expect(await Promise.all(visitors)).toEqual([429, 429, 429]);
  editor.sending.end(`"${NEWEST}"}`);
  expect(await editor.status).toBe(200);
});

test.for([
  ['x-real-ip', 'ADDRESS'],
  ['forwarded', 'for=198.51.100.1, For="ADDRESS:4711";proto=https'],
])('a proxy may name its visitors by %s', async ([header, value]) => {
  const app = await startTestApp();
  const [id] = await givenArticles(app, [{ title: 'Read' }]);
  const counted = [];
  for (const address of ['192.0.2.1', '192.0.2.2', '192.0.2.1']) {
    const response = await fetch(`${app.origin}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', [header]: value.replace('ADDRESS', address) },
      body: JSON.stringify({ query: `mutation { recordView(id: ${id}) }` }),
    });
    counted.push((await response.json()).data.recordView);
  }
  expect(counted).toEqual([true, true, false]);
});

test('a visitor who is alone on the server never has to rest', async () => {
  const app = await startTestApp({ GLEANER_CACHE_MB: '0' });
  slowDownCounts('select 1 as count from pg_sleep(0.7)');
  for (let round = 0; round < 2; round++) {
    expect((await post(app, COUNT, '192.0.2.1')).errors).toBeUndefined();
  }
});

test('a renderer with no key gets every one of many pages that it asks for at once', async () => {
  const app = await startTestApp({ GLEANER_CACHE_MB: '0' });
  const pages = Array.from({ length: 300 }, (_, n) => post(app, n % 3 ? NEWEST : COUNT, '192.0.2.1'));
  expect(new Set((await Promise.all(pages)).map(({ status }) => status))).toEqual(new Set([200]));
});

test('an answer has a limit, however it is multiplied', async () => {
  const app = await startTestApp();
  const text = 'A long report. '.repeat(20_000);
  const [id] = await givenArticles(app, [{ title: 'Long', text, html: `<p>${text}</p>`, isPublic: true }]);
  const { article } = await app.visitor.ask(`{ article(id: ${id}) { ${aliased('html', 50)} } }`);
  expect(article.a49).toContain(text);
  for (const query of [
    `{ article(id: ${id}) { ${aliased('html', 1000)} } }`,
    `{ ${aliased('articles(first: 1) { nodes { text } }', 200)} }`,
    `{ ${aliased('articles(first: 1) { nodes { ...Long } }', 100)} } fragment Long on Article { ${'n'.repeat(500_000)}: id }`,
  ]) {
    expect(await app.visitor.refused(query)).toEqual({
      code: 'BAD_USER_INPUT',
      message: expect.stringContaining('32 million characters'),
    });
  }
});

test('what costs much to compute is priced so, whatever the size of the page', async () => {
  const app = await startTestApp();
  for (const field of [
    'ask(question: "When?") { __typename }',
    'searchClusters(query: "a", first: 1) { __typename }',
    'search(query: "a", first: 1) { facet(by: ENTITY) { count } }',
    '__schema { types { fields { name description args { name } } } }',
  ]) {
    expect((await app.visitor.refused(`{ ${aliased(field, 100)} }`)).message).toMatch(/cost/);
  }
  await app.visitor.ask(
    '{ search(query: "river", first: 500) { totalCount facet(by: ENTITY) { count } nodes { id } } }',
  );
  await app.visitor.ask(getIntrospectionQuery());
});

test('one client cannot take all of the sockets', async () => {
  const app = await startTestApp();
  async function open(from: string) {
    const socket = new WebSocket(`${app.origin.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', {
      headers: { 'x-forwarded-for': from },
    });
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'connection_init' }));
    await once(socket, 'message');
  }
  for (let count = 0; count < 500; count++) await open('192.0.2.1');
  await expect(open('192.0.2.1')).rejects.toThrow('429');
  await open('192.0.2.2');
});
