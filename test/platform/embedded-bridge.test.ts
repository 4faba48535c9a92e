import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { Logger, run } from 'graphile-worker';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openEmbeddedDatabase } from '../../src/platform/database/embedded/index.js';
import { buildMessage, MessageReader } from '../../src/platform/database/embedded/protocol.js';

const dataDir = mkdtempSync(join(tmpdir(), 'gleaner-bridge-'));
let database;
let pool;

beforeAll(async () => {
  database = await openEmbeddedDatabase(dataDir);
  pool = new pg.Pool(database.poolConfig);
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
});

afterAll(async () => {
  await pool.end();
  await database.close();
  rmSync(dataDir, { recursive: true });
});

async function connect() {
  const client = new pg.Client(database.poolConfig).on('error', () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

async function valueOf(query, values?, client = pool) {
  return Object.values((await client.query(query, values)).rows[0])[0];
}

const range = (length) => Array.from({ length }, (_, index) => index);

test('the session speaks UTC and UTF-8, and syncs commits', async () => {
  expect(await valueOf('SHOW timezone')).toBe('UTC');
  expect(await valueOf('SELECT length($1::text)', ['їжак हिंदी'])).toBe(10);
  expect(await valueOf('SHOW fsync')).toBe('on');
});

test('concurrent queries each get the answer to their own parameters', async () => {
  const answers = range(3000).map((n) =>
    valueOf({ name: n % 2 ? 'echo' : undefined, text: 'SELECT $1::int' }, [n]),
  );
  expect(await Promise.all(answers)).toEqual(range(3000));
});

test('only committed writes remain among rollbacks, errors and lone statements', async () => {
  await pool.query('CREATE TABLE mixed (n int)');
  const insert = 'INSERT INTO mixed VALUES ($1)';
  await Promise.all(
    range(200).map(async (n) => {
      if (n % 4 === 0) return pool.query(insert, [n]);
      const client = await pool.connect();
      await client.query('BEGIN');
      await client.query(insert, [n]);
      if (n % 4 === 3) await expect(client.query('SELECT 1 / $1', [0])).rejects.toThrow('division by zero');
      await client.query(n % 4 === 2 ? 'ROLLBACK' : 'COMMIT');
      client.release();
    }),
  );
  expect(await valueOf('SELECT array_agg(n ORDER BY n) FROM mixed')).toEqual(
    range(200).filter((n) => n % 4 < 2),
  );
});

test('others wait for a transaction, in order, and never see its uncommitted rows', async () => {
  await pool.query('CREATE TABLE isolated (n int)');
  const [writer, reader] = [await connect(), await connect()];
  await writer.query('BEGIN; INSERT INTO isolated VALUES (1)');
  const seen = valueOf('SELECT count(*)::int FROM isolated', [], reader);
  await connect(); // By now the host has the reader's query.
  await writer.query('ROLLBACK');
  await writer.query('INSERT INTO isolated VALUES (2)');
  expect(await seen).toBe(0);
});

test('a lone statement goes ahead of the transactions that wait', async () => {
  const [running, waiting, reader] = [await connect(), await connect(), await connect()];
  await running.query('BEGIN');
  const begun = waiting.query('BEGIN');
  await connect();
  const read = valueOf('SELECT 7', [], reader);
  await connect();
  await running.query('COMMIT');

  // The second transaction is still open, so behind it the read would wait for ever.
  expect(await read).toBe(7);
  await begun;
  await waiting.query('COMMIT');
});

test.each([
  ['a transaction', 'BEGIN; INSERT INTO abandoned VALUES (1)'],
  ['a failed transaction', 'BEGIN; INSERT INTO abandoned VALUES (1); SELECT 1 / 0'],
])('a client that dies in %s leaves nothing behind', async (_, sql) => {
  await pool.query('CREATE TABLE IF NOT EXISTS abandoned (n int)');
  const client = await connect();
  await client.query(sql).catch(() => {});
  client.connection.stream.destroy();
  expect(await valueOf('SELECT count(*)::int FROM abandoned')).toBe(0);
});

test.each([
  ['commandComplete', 'INSERT INTO unsynced VALUES (1)'],
  ['errorMessage', 'INSERT INTO unsynced VALUES (1 / 0)'],
])('a client that dies before its Sync, after %s, commits nothing', async (event, text) => {
  await pool.query('CREATE TABLE IF NOT EXISTS unsynced (n int)');
  const { connection } = await connect();
  connection.removeAllListeners('parseComplete').removeAllListeners(event);
  connection.parse({ text });
  connection.bind({});
  connection.execute({});
  connection.flush();
  await once(connection, event);
  connection.stream.destroy();
  expect(await valueOf('SELECT count(*)::int FROM unsynced')).toBe(0);
});

test('results fetched in pages stay whole beside other queries and errors', async () => {
  const paged = (divisor) =>
    pool.query({ text: 'SELECT 1 / (n - $1) FROM generate_series(1, 50) n', rows: 7 }, [divisor]).then(
      (result) => result.rows.length,
      (error) => error.message,
    );
  const results = await Promise.all([paged(0), paged(20), valueOf('SELECT 1'), paged(0)]);
  expect(results).toEqual([50, 'division by zero', 1, 50]);
});

test('connections may give one name to different statements, which are freed with them', async () => {
  const [first, second] = [await connect(), await connect()];
  for (let round = 0; round < 2; round++) {
    expect(await valueOf({ name: 'same', text: "SELECT 'twin 1'" }, [], first)).toBe('twin 1');
    expect(await valueOf({ name: 'same', text: "SELECT 'twin 2'" }, [], second)).toBe('twin 2');
  }
  await first.end();
  const twins = "SELECT array_agg(statement) FROM pg_prepared_statements WHERE statement LIKE '%twin%'";
  await expect.poll(() => valueOf(twins)).toEqual(["SELECT 'twin 2'"]);
});

test('committed notifications reach exactly the connections that listen', async () => {
  const clients = [await connect(), await connect(), await connect(), await connect()];
  const [stays, leaves, rollsBack, other] = clients;
  const heard = clients.map((client) => {
    const payloads = [];
    client.on('notification', ({ payload }) => payloads.push(payload));
    return payloads;
  });
  await stays.query('LISTEN News');
  await leaves.query('LISTEN "a:b"; LISTEN "news"');
  await rollsBack.query('BEGIN; LISTEN news; ROLLBACK');
  await other.query('LISTEN "a:b"');

  await pool.query("NOTIFY news, 'first'");
  await pool.query("BEGIN; NOTIFY news, 'undone'; ROLLBACK");
  await leaves.query('UNLISTEN *');
  await stays.query('SELECT pg_notify($1, $2)', ['news', 'second']);
  await pool.query(`NOTIFY "a:b", 'third'`);

  await Promise.all(clients.map((client) => client.query('SELECT 1')));
  expect(heard).toEqual([['first', 'second'], ['first'], [], ['third']]);
});

test('a parameter of many megabytes comes back unchanged', async () => {
  const text = 'їжак '.repeat(1_000_000);
  expect((await valueOf({ name: 'large', text: 'SELECT $1::text' }, [text])) === text).toBe(true);
});

test('messages are read alike however their bytes are cut', () => {
  const bodies = fc.array(fc.uint8Array({ maxLength: 40 }), { minLength: 1 });
  fc.assert(
    fc.property(bodies, fc.integer({ min: 1, max: 60 }), (bodies, size) => {
      const sent = bodies.map((body, index) => buildMessage(index, Buffer.from(body)));
      const bytes = Buffer.concat(sent).subarray(1);
      const reader = new MessageReader();
      const chunks = range(Math.ceil(bytes.length / size)).map((n) =>
        bytes.subarray(n * size, (n + 1) * size),
      );
      expect(chunks.flatMap((chunk) => reader.read(chunk))).toEqual(sent);
    }),
    { seed: 1 },
  );
});

test('statistics and checkpoints follow a bulk load unasked', async () => {
  const before = await valueOf('SELECT pg_current_wal_insert_lsn()');
  await pool.query("CREATE TABLE bulk AS SELECT repeat('x', 1800) FROM generate_series(1, 20000)");
  const patiently = { timeout: 30_000, interval: 200 };
  await expect
    .poll(() => valueOf("SELECT reltuples FROM pg_class WHERE relname = 'bulk'"), patiently)
    .toBe(20000);
  expect(await valueOf('SELECT redo_lsn > $1 FROM pg_control_checkpoint()', [before])).toBe(true);
});

test('TypeORM runs its migrations', async () => {
  class AddTable1700000000000 {
    up = (runner) => runner.query('CREATE TABLE migrated AS SELECT 7 AS n');
  }
  const options = { type: 'postgres', extra: database.poolConfig, migrations: [AddTable1700000000000] };
  const dataSource = await new DataSource(options).initialize();
  onTestFinished(() => dataSource.destroy());
  await dataSource.runMigrations();
  expect(await valueOf('SELECT n FROM migrated')).toBe(7);
});

test('graphile-worker is woken by a new job', async () => {
  const payloads = [];
  const runner = await run({
    pgPool: pool,
    pollInterval: 3_600_000,
    noHandleSignals: true,
    parsedCronItems: [],
    logger: new Logger(() => () => {}),
    taskList: { note: (payload) => void payloads.push(payload) },
  });
  onTestFinished(() => runner.stop());
  await expect.poll(() => valueOf("SELECT 'jobs:insert' IN (SELECT pg_listening_channels())")).toBe(true);
  await pool.query(`SELECT graphile_worker.add_job('note', '{"n": 1}')`);
  await expect.poll(() => payloads, { timeout: 30_000 }).toEqual([{ n: 1 }]);
});

test('endless recursion is an ordinary error', async () => {
  await pool.query("CREATE FUNCTION endless() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN endless(); END'");
  await expect(pool.query('SELECT endless()')).rejects.toThrow('stack depth limit exceeded');
});

test('a statement that crashes PostgreSQL fails, is logged, and the next one works', async () => {
  const client = await connect();
  await expect(client.query('SELECT $1::jsonb', ['['.repeat(1_000_000)])).rejects.toThrow();
  expect(await valueOf('SELECT 1', [], await connect())).toBe(1);
  expect(readFileSync(join(dataDir, 'database/crash.log'), 'utf8')).toContain('call stack');
});
