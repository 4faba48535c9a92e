import { randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { inject, onTestFinished } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { readConfig } from '../../src/platform/config.js';
import { borrowHost, DROP_EVERYTHING } from './embedded-hosts.js';

type Environment = Record<string, string>;

/** Set by scripts/with-postgres.sh. Without it, tests use the embedded database. */
const SERVER_URL = process.env.TEST_DATABASE_URL;

export function scratchFolder() {
  return mkdtempSync(join(inject('scratchDir'), 'folder-'));
}

/** The environment for a database that nothing has ever opened. Its first start is slow: prefer `newDatabase`. */
export async function unopenedDatabase(): Promise<Environment> {
  const environment = { GLEANER_DATA_DIR: scratchFolder(), DATABASE_URL: '' };
  if (!SERVER_URL) return environment;
  const url = new URL(SERVER_URL);
  url.pathname = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(SERVER_URL);
  await client.connect();
  await client.query(`create database ${url.pathname.slice(1)}`);
  await client.end();
  return { ...environment, DATABASE_URL: url.href };
}

async function borrowDatabase() {
  const environment = await unopenedDatabase();
  if (SERVER_URL) return { environment, giveBack: () => undefined };
  const { folder, giveBack } = await borrowHost();
  symlinkSync(folder, join(environment.GLEANER_DATA_DIR, 'database'));
  return { environment, giveBack };
}

/** The environment for a database with no tables and an empty data folder, until the test ends. */
export async function newDatabase(): Promise<Environment> {
  const { environment, giveBack } = await borrowDatabase();
  onTestFinished(giveBack);
  return environment;
}

/** Changes whenever somebody creates, alters or drops something. Lower object ids are PostgreSQL's own. */
const LAYOUT_STAMP = `
  select count(*) || ' ' || sum(xmin::text::bigint) as stamp from (
    select xmin from pg_class where oid >= 16384 and relpersistence <> 't'
    union all select xmin from pg_attribute where attrelid >= 16384 and attnum > 0
    union all select xmin from pg_constraint where oid >= 16384
    union all select xmin from pg_trigger
    union all select xmin from pg_proc where oid >= 16384) definitions`;

/** SQL that brings back the rows of this moment, empties the queue and starts ids from 1. */
async function sqlToReset({ db }: Awaited<ReturnType<typeof openApp>>['ctx']) {
  const statements = ['set local session_replication_role = replica'];
  const tables = "select tablename from pg_tables where schemaname = 'public' and tablename <> 'migrations'";
  for (const { tablename: table } of await db.query<{ tablename: string }>(tables)) {
    const [{ rows }] = await db.query(`select quote_literal(json_agg(t)) as rows from ${table} t`);
    statements.push(`delete from ${table}`);
    if (rows) {
      statements.push(`insert into ${table} select * from json_populate_recordset(null::${table}, ${rows})`);
    }
  }
  return `${statements.join(';')};
    select graphile_worker.force_unlock_workers(array(select locked_by from graphile_worker.jobs));
    select graphile_worker.complete_jobs(array(select id from graphile_worker.jobs));
    select setval(oid, 1, false) from pg_class
    where relkind = 'S' and relnamespace = 'public'::regnamespace and relname <> 'migrations_id_seq'`;
}

async function openSharedDatabase(environment: Environment) {
  const keeper = await openApp(readConfig(environment));
  const { db } = keeper.ctx;
  const inFolder = (name: string) => join(environment.GLEANER_DATA_DIR, name);
  const secretKey = readFileSync(inFolder('secret.key'));
  const resetSql = await sqlToReset(keeper.ctx);
  const readLayout = async () => (await db.prepared<{ stamp: string }>(LAYOUT_STAMP))[0].stamp;
  const layout = await readLayout();

  function resetFolder() {
    for (const name of readdirSync(inFolder('.'))) {
      if (name !== 'database') rmSync(inFolder(name), { recursive: true });
    }
    writeFileSync(inFolder('secret.key'), secretKey, { mode: 0o600 });
  }

  return {
    environment,
    async rebuild() {
      await db.query(DROP_EVERYTHING);
      resetFolder();
      return openSharedDatabase(environment).finally(() => keeper.close());
    },
    isAltered: async () => (await readLayout()) !== layout,
    async reset() {
      await db.query(resetSql);
      resetFolder();
    },
  };
}

/** Open until the worker ends. */
let shared: ReturnType<typeof openSharedDatabase> | undefined;

/** The environment for this worker's database, migrated and emptied. One whose tables a test has altered is rebuilt. */
export async function emptyDatabase() {
  let database = await (shared ??= borrowDatabase().then(({ environment }) =>
    openSharedDatabase(environment),
  ));
  if (await database.isAltered()) database = await (shared = database.rebuild());
  await database.reset();
  return { ...database.environment };
}
