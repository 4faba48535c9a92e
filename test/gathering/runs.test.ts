import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { queueDueSources } from '../../src/intake/index.js';
import { defineAdapter, type Visit } from '../../src/sources/index.js';
import { advanceClock } from '../support/app.js';
import { ADD_SOURCE, rss, serveFeed, startNewsroom } from './newsroom.js';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const one = { title: 'One', guid: '1' };
const two = { title: 'Two', guid: '2' };

async function passTime(room, milliseconds: number) {
  advanceClock(milliseconds);
  await Promise.all([queueDueSources(room.ctx), queueDueSources(room.ctx)]);
  await room.drainJobs();
}

test('the newest ETag is sent, and a body is read whatever its ETag', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([one]);
  let etag = '"a"';
  feed.answer = (_, response) => response.writeHead(200, { etag }).end(rss(feed.entries));
  await feed.gather();
  etag = '"b"';
  await feed.gather();
  expect(await feed.gather([two, one])).toMatchObject({ stored: 1, unchanged: 1 });
  expect(feed.requests.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"a"', '"b"']);
});

test('a reply that is the same as the last still counts its items', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed();
  for (const entries of [[one], [two, one]]) {
    await feed.gather(entries);
    expect(await feed.gather()).toMatchObject({
      found: entries.length,
      unchanged: entries.length,
      stored: 0,
    });
  }
});

test('a 304 from a feed that was never read fails the run', async () => {
  const feed = await (await startNewsroom()).addFeed();
  feed.answer = (_, response) => response.writeHead(304).end();
  expect(await feed.gather()).toMatchObject({ status: 'FAILED', error: expect.stringContaining('304') });
});

test('a search is named after its service and query', async () => {
  const room = await startNewsroom();
  const service = await serveFeed();
  service.answer = (_, response) =>
    response.end(JSON.stringify({ total_results: 1, response: [{ id: 'a1', title: 'On graphs' }] }));
  const id = await room.add({ adapter: 'citeseerx', url: service.url, config: { query: 'graphs' } });
  await room.run(id);
  expect(await room.show(id, 'name')).toEqual({ name: 'CiteSeerX: graphs' });
});

test('a server that always says 304 is asked in full now and then', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([one]);
  feed.answer = ({ headers }, response) =>
    response.writeHead(headers['if-none-match'] ? 304 : 200, { etag: '"a"' }).end(rss(feed.entries));
  await feed.gather();
  expect(await feed.gather([two, one])).toMatchObject({ status: 'SUCCEEDED', found: 0 });
  advanceClock(2 * DAY);
  expect(await feed.gather()).toMatchObject({ stored: 1 });
});

test.each([
  [301, true],
  [308, true],
  [302, false],
  [307, false],
])('after a %i the address moves: %s; nothing is stored twice', async (status, moves) => {
  const room = await startNewsroom();
  const entries = [
    { title: 'One', link: '/one', guid: '1' },
    { title: 'Two', link: '/two' },
  ];
  const feed = await room.addFeed(entries);
  const target = await serveFeed([{ title: 'Three' }, ...entries]);
  await feed.gather();
  feed.answer = (_, response) => response.writeHead(status, { location: target.url }).end();
  expect(await feed.gather()).toMatchObject({ found: 3, stored: 1 });
  expect((await room.show(feed.id, 'url')).url).toBe(moves ? target.url : feed.url);
  expect((await room.admin.refused(ADD_SOURCE, { input: { adapter: 'rss', url: feed.url } })).code).toBe(
    'CONFLICT',
  );
});

test("Retry-After is waited out, and holds up none of the host's other feeds", async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([one], { schedule: '* * * * *' });
  const neighbour = await room.add({ url: `${feed.url}?other`, schedule: '0 0 1 1 *' });
  feed.answer = ({ url }, response) =>
    url?.endsWith('other')
      ? response.end(rss([two]))
      : response.writeHead(429, { 'retry-after': '3600' }).end();
  expect(await feed.gather()).toMatchObject({ status: 'FAILED', fault: 'RATE_LIMITED' });
  expect(await room.run(neighbour)).toMatchObject({ stored: 1 });

  feed.answer = undefined;
  await passTime(room, 30 * MINUTE);
  expect((await feed.gather()).error).toMatch(/asked not to be called before/);
  expect(feed.requests).toHaveLength(2);
  await passTime(room, 31 * MINUTE);
  expect(await room.show(feed.id, 'health runs(first: 1) { stored }')).toEqual({
    health: 'HEALTHY',
    runs: [{ stored: 1 }],
  });
});

test('a source that is down is tried less and less, reported once, and recovers unaided', async () => {
  const room = await startNewsroom();
  const warn = vi.spyOn(room.ctx.log, 'warn');
  const feed = await room.addFeed([one], { schedule: '* * * * *' });
  feed.answer = (_, response) => response.writeHead(503).end();
  for (let step = 0; step < 20; step++) await passTime(room, MINUTE);
  expect(feed.requests.length).toBeGreaterThan(3);
  expect(feed.requests.length).toBeLessThan(8);
  expect(await room.show(feed.id, 'health lastError')).toEqual({
    health: 'FAILING',
    lastError: expect.stringContaining('503'),
  });
  expect(warn).toHaveBeenCalledTimes(1);

  feed.answer = undefined;
  await passTime(room, DAY);
  expect(await room.show(feed.id, 'health failures')).toEqual({ health: 'HEALTHY', failures: 0 });
});

test('a source that is gone is tried once a day', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([], { schedule: '* * * * *' });
  feed.answer = (_, response) => response.writeHead(410).end();
  expect(await feed.gather()).toMatchObject({ fault: 'GONE' });
  await passTime(room, DAY - 10 * MINUTE);
  expect(feed.requests).toHaveLength(1);
  await passTime(room, 20 * MINUTE);
  expect(feed.requests).toHaveLength(2);
});

test('failing, quiet and paused sources can be listed', async () => {
  const room = await startNewsroom();
  const [HEALTHY, QUIET, FAILING, PAUSED] = await Promise.all(
    [1, 2, 3, 4].map(() => room.addFeed([one], { quietAfterDays: 2 })),
  );
  await Promise.all([HEALTHY.gather(), QUIET.gather()]);
  advanceClock(3 * DAY);
  FAILING.answer = (_, response) => response.end('not a feed');
  await Promise.all([HEALTHY.gather([two]), QUIET.gather(), FAILING.gather()]);
  await room.admin.ask(`mutation { pauseSource(id: ${PAUSED.id}) { id } }`);
  for (const [health, { id }] of Object.entries({ HEALTHY, QUIET, FAILING, PAUSED })) {
    const { sources } = await room.admin.ask(`{ sources(health: ${health}) { nodes { id health } } }`);
    expect(sources.nodes).toEqual([{ id, health }]);
  }
});

test('missed times make one run however many servers look, and a paused source makes none', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([one]);
  await passTime(room, DAY);
  expect(feed.requests).toHaveLength(1);
  await room.admin.ask(`mutation { pauseSource(id: ${feed.id}) { id } }`);
  await passTime(room, DAY);
  expect(feed.requests).toHaveLength(1);
  await room.admin.ask(`mutation { resumeSource(id: ${feed.id}) { id } }`);
  await passTime(room, 31 * MINUTE);
  expect(feed.requests).toHaveLength(2);
});

test('a running server follows a schedule with seconds', async () => {
  const room = await startNewsroom();
  await room.addFeed([one], { schedule: '* * * * * *' });
  await room.startBackgroundWork();
  await expect.poll(() => room.articles(), { timeout: 20_000 }).toHaveLength(1);
});

test('only the last 100 runs are kept', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([one]);
  await feed.gather();
  await room.ctx.db.query('update sources set run_count = 99');
  await feed.gather();
  expect(await room.ctx.db.query('select from source_runs')).toHaveLength(2);
  await feed.gather();
  expect((await room.show(feed.id, 'runs(first: 500) { stored }')).runs).toEqual([
    { stored: 0 },
    { stored: 0 },
  ]);
});

test('an adapter that throws or hangs fails its own run, keeps what it gave and forgets its place', async () => {
  const room = await startNewsroom({ GLEANER_RUN_SECONDS: '2' });
  const memories: object[] = [];
  async function* read({ url, memory, config }: Visit<{ key: string; hangs?: boolean }>) {
    memories.push({ ...memory });
    memory.page = 2;
    if (config.hangs) await new Promise(() => undefined);
    yield { url, bytes: new Uint8Array() };
    throw new TypeError(`No page 2 for ${config.key}`);
  }
  room.ctx.adapters.push(
    defineAdapter({
      name: 'faulty',
      description: 'Fails after its first page.',
      defaultUrl: 'https://service.example.org/',
      configSchema: z.object({ key: z.string().meta({ writeOnly: true }), hangs: z.boolean().optional() }),
      source: { read },
      parser: { parse: () => ({ items: [{ title: 'One' }, null, { title: 'Odd', size: 1n }] }) },
    }),
  );
  const hanging = room.run(await room.add({ adapter: 'faulty', config: { key: 'hush-key', hangs: true } }));
  const id = await room.add({ adapter: 'faulty', config: { key: 'hush-key' } });
  expect(await room.run(id)).toMatchObject({
    status: 'FAILED',
    error: 'No page 2 for ***',
    stored: 1,
    rejected: 2,
  });
  expect(await room.run(id)).toMatchObject({ stored: 0, unchanged: 1 });
  expect(await hanging).toMatchObject({ status: 'FAILED', fault: 'TIMED_OUT' });
  expect(memories).toEqual([{}, {}, {}]);
});

test('a run that began before a change of address does not undo it', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed();
  const url = `${feed.url}?new`;
  feed.answer = (_, response) => room.update(feed.id, { url }).then(() => response.end(rss([one])));
  await feed.gather();
  expect(await room.show(feed.id, 'url')).toEqual({ url });
});
