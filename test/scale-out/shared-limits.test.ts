import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { startApi, startBackgroundWork } from '../../src/app/serve.js';
import { readConfig } from '../../src/platform/config.js';
import { rss, startNewsroom } from '../gathering/newsroom.js';
import { graphqlClient, startTestApp } from '../support/app.js';
import { headersOf } from '../support/callers.js';
import { scratchFolder } from '../support/database.js';
import { png } from '../support/images.js';
import { serve } from '../support/loopback.js';
import { startProxy } from '../support/proxy.js';

async function startTwo(settingsOfSecond = {}) {
  const first = await startTestApp();
  const second = await openApp(readConfig({ ...first.environment, ...settingsOfSecond }));
  onTestFinished(() => second.close());
  return { first, second: { ctx: second.ctx, origin: await startApi(second) } };
}

test('two processes keep one gap between requests to a host, and two requests at once', async () => {
  const { first, second } = await startTwo();
  const load = { now: 0, most: 0 };
  const origin = await serve(async (request, response) => {
    load.most = Math.max(load.most, ++load.now);
    if (request.url === '/slow') await sleep(200);
    load.now--;
    response.end();
  });
  const askThreeEach = (path, minIntervalMs) =>
    Promise.all(
      [first, second, first, second, first, second].map(({ ctx }) =>
        ctx.connections.straight.connect(origin + path, { minIntervalMs }),
      ),
    );

  const start = performance.now();
  await askThreeEach('/', 200);
  expect(performance.now() - start).toBeGreaterThan(5 * 200);
  await askThreeEach('/slow', 1);
  expect(load.most).toBeLessThanOrEqual(2);
});

test('failed sign-ins count together on two servers', async () => {
  const { first, second } = await startTwo();
  const guess = async (origin) =>
    (
      await graphqlClient(origin).refused(
        'mutation { login(email: "a@example.org", password: "x") { token } }',
      )
    ).code;
  const codes = await Promise.all(
    Array.from({ length: 22 }, (_, index) => guess(index % 2 ? first.origin : second.origin)),
  );
  expect(codes.filter((code) => code === 'RATE_LIMITED')).toHaveLength(2);
});

test.runIf(process.env.TEST_DATABASE_URL)(
  'an image uploaded to one server opens, by its signed address, on one with another disk',
  async () => {
    const { first, second } = await startTwo({ GLEANER_DATA_DIR: scratchFolder() });
    const headers = headersOf(await first.signInAs('AUTHOR'));
    const { url } = await (
      await fetch(`${first.origin}/media`, { method: 'POST', body: png(), headers })
    ).json();
    const { pathname, search } = new URL(url);
    const image = await fetch(second.origin + pathname + search);
    expect(Buffer.from(await image.arrayBuffer())).toEqual(png());
    expect((await fetch(second.origin + pathname)).status).toBe(404);
  },
);

test("a source's new name shows at once on a server that holds the old one in memory", async () => {
  const { first, second } = await startTwo();
  const admin = await first.signInAs('ADMIN');
  const item = '<item><title>Tide</title><link>https://example.org/tide</link></item>';
  const url = await serve((_request, response) =>
    response.end(`<rss version="2.0"><channel><title>Desk</title>${item}</channel></rss>`),
  );
  const { addSource: source } = await admin.ask(
    `mutation { addSource(input: { adapter: "rss", url: "${url}", public: true }) { id } }`,
  );
  await admin.ask(`mutation { runSource(id: ${source.id}) { status } }`);
  const visitor = graphqlClient(second.origin);
  for (const name of ['Morning', 'Noon', 'Evening']) {
    await admin.ask(`mutation { updateSource(id: ${source.id}, input: { name: "${name}" }) { id } }`);
    for (let run = 0; run < 2; run++) {
      const { articles } = await visitor.ask('{ articles { nodes { source { name } } } }');
      expect(articles.nodes).toEqual([{ source: { name } }]);
    }
  }
});

test('credentials stored before GLEANER_SECRET_KEY was set still open; later ones need it', async () => {
  const { first, second } = await startTwo({ GLEANER_SECRET_KEY: 'k'.repeat(32) });
  const without = await first.signInAs('ADMIN');
  const withKey = graphqlClient(second.origin, without.token);
  const login = { username: 'desk', password: 'sesame' };
  const { host, port } = await startProxy(login);
  const url = await serve((_request, response) => response.end());
  const add = async (client, name) =>
    (
      await client.ask('mutation ($input: AddProxyInput!) { addProxy(input: $input) { id } }', {
        input: { name, host, port, ...login },
      })
    ).addProxy.id;
  const tryOut = (id) => `mutation { testProxy(id: ${id}, url: "${url}") { ok error } }`;

  expect((await withKey.ask(tryOut(await add(without, 'Early')))).testProxy.ok).toBe(true);
  expect(JSON.stringify(await without.send(tryOut(await add(withKey, 'Late'))))).toContain(
    'GLEANER_SECRET_KEY',
  );
});

test('sources that are slower than their schedules run once at a time, on two workers that count as two', async () => {
  const newsroom = await startNewsroom();
  const second = await openApp(readConfig(newsroom.environment));
  onTestFinished(() => second.close());
  const held = [];
  const feeds = [];
  // More than two workers hold without taking extra places.
  for (let count = 0; count < 20; count++) {
    const feed = await newsroom.addFeed([], { schedule: '* * * * * *' });
    feed.answer = (_, response) => held.push(response);
    feeds.push(feed);
  }
  await Promise.all([newsroom.startBackgroundWork(), startBackgroundWork(second)]);
  await vi.waitFor(() => expect(held.length).toBeGreaterThanOrEqual(feeds.length), 20_000);
  // Several times of the schedule, and a heartbeat.
  await sleep(4500);

  expect(feeds.map(({ requests }) => requests.length)).toEqual(feeds.map(() => 1));
  const headers = { authorization: `Bearer ${newsroom.admin.token}` };
  const scrape = async () => (await fetch(`${newsroom.origin}/metrics`, { headers })).text();
  expect(await scrape()).toMatch(/^gleaner_workers 2$/m);

  for (const feed of feeds) feed.answer = undefined;
  for (const response of held) response.end(rss([]));
  await vi.waitFor(() => expect(feeds.filter(({ requests }) => requests.length === 1)).toEqual([]), 20_000);
  await second.close(5000);
  expect(await scrape()).toMatch(/^gleaner_workers 1$/m);
});
