import { createClient } from 'graphql-ws';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { graphqlClient } from '../support/app.js';
import { gleanerServe } from '../support/cli.js';
import { scratchFolder } from '../support/database.js';
import { expectNothingLostOrDoubled } from './audit.js';
import { keepBusy, openDesk, until, type Desk } from './desk.js';
import { killHost, sql, startCluster } from './machine.js';

const UNREACHABLE = 'UNAVAILABLE: The database cannot be reached. Try again shortly.';
const toldOf = (failures) => [...new Set(failures.map(({ code, message }) => `${code}: ${message}`))];

function watch(desk: Desk) {
  const client = createClient({
    url: `${desk.server().origin.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${desk.token}` },
    retryAttempts: 0,
  });
  onTestFinished(() => client.terminate());
  const seen = { events: 0, end: '' };
  client.subscribe(
    { query: 'subscription { newsroomEvent { type } }' },
    {
      next: () => seen.events++,
      error: (error) => (seen.end = error[0]?.message),
      complete: () => undefined,
    },
  );
  return seen;
}

test('a server under load outlives a restart and a crash of PostgreSQL', { timeout: 600_000 }, async () => {
  const cluster = await startCluster();
  const desk = await openDesk(cluster.environment);
  const load = keepBusy(desk);
  onTestFinished(load.stop);

  for (const mode of ['fast', 'immediate'] as const) {
    const watcher = watch(desk);
    await until(() => expect(watcher.events).toBeGreaterThan(0));
    await cluster.stop(mode);
    await load.round();
    const reply = await fetch(`${desk.server().origin}/export`, {
      headers: { authorization: `Bearer ${desk.token}` },
    });
    expect([reply.status, (await reply.json()).errors[0].extensions.code]).toEqual([503, 'UNAVAILABLE']);
    await until(() => expect(watcher.end).toMatch(/Subscribe again|Try again shortly/));
    await cluster.start();
    await load.round();
  }
  const watcher = watch(desk);
  await until(() => expect(watcher.events).toBeGreaterThan(0));
  await load.stop();

  expect(toldOf(load.failures)).toEqual([UNREACHABLE]);
  await expectNothingLostOrDoubled(desk);
  const queueListeners = `select from pg_stat_activity where query like 'LISTEN "jobs:insert"%'`;
  await until(async () => expect(await sql(desk.environment, queueListeners)).toHaveLength(1));

  await cluster.stop('immediate');
  expect((await desk.server().stop()).status).toBe(0);
});

test("a server under load outlives its embedded database's host", { timeout: 600_000 }, async () => {
  const desk = await openDesk({ GLEANER_DATA_DIR: scratchFolder(), DATABASE_URL: '' });
  const load = keepBusy(desk);
  onTestFinished(load.stop);
  for (let kills = 0; kills < 3; kills++) {
    const watcher = watch(desk);
    await until(() => expect(watcher.events).toBeGreaterThan(0));
    expect(killHost(desk.environment)).toBe(true);
    await load.round();
  }
  await load.stop();

  expect([[], [UNREACHABLE]]).toContainEqual(toldOf(load.failures));
  await expectNothingLostOrDoubled(desk);
  expect((await desk.server().stop()).status).toBe(0);
});

test(
  'no reply from before a crash is served when transaction numbers come round again',
  { timeout: 300_000 },
  async () => {
    const cluster = await startCluster();
    const { environment } = cluster;
    const visitor = graphqlClient((await gleanerServe(environment, ['--api-only'])).origin);
    const names = async () =>
      (await visitor.ask('{ categories { name } }')).categories.map(({ name }) => name);
    const nextNumber = async () => +(await sql(environment, 'select pg_current_xact_id()::text as id'))[0].id;
    await sql(environment, "insert into categories (name) values ('Before')");

    // Transactions that write nothing are not flushed, so a crash forgets their numbers.
    await sql(environment, "alter system set wal_writer_delay = '10s'");
    await sql(environment, 'select pg_reload_conf()');
    let last = 0;
    for (let count = 0; count < 10; count++) last = await nextNumber();
    for (let count = 0; count < 3; count++) expect(await names()).toEqual(['Before']);
    await cluster.stop('immediate');
    await cluster.start();
    await sql(environment, "update categories set name = 'After'");
    while ((await nextNumber()) < last);
    expect(await names()).toEqual(['After']);
  },
);
