import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, inject } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { readConfig } from '../../src/platform/config.js';

/** Set by scripts/with-postgres.sh. Without it, tests use the embedded database. */
const SERVER_URL = process.env.TEST_DATABASE_URL;

export function scratchFolder() {
  return mkdtempSync(join(inject('scratchDir'), 'folder-'));
}

/** The environment for a database that nothing has ever opened. */
export async function newDatabase(): Promise<Record<string, string>> {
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

/** Creating an embedded database takes seconds, so it is done once and copied. */
async function copyEmbeddedTemplate(dataDir: string) {
  const template = join(inject('scratchDir'), 'template');
  if (!existsSync(template)) {
    const draft = scratchFolder();
    await (await openApp(readConfig({ GLEANER_DATA_DIR: draft }))).close();
    if (!existsSync(template)) renameSync(draft, template);
  }
  cpSync(template, dataDir, { recursive: true });
}

async function openForThisFile() {
  const environment = await newDatabase();
  if (!SERVER_URL) await copyEmbeddedTemplate(environment.GLEANER_DATA_DIR);
  return { environment, keeper: await openApp(readConfig(environment)) };
}

let opened: ReturnType<typeof openForThisFile> | undefined;

afterAll(async () => {
  if (!opened) return;
  const { environment, keeper } = await opened;
  await keeper.close();
  rmSync(environment.GLEANER_DATA_DIR, { recursive: true, force: true, maxRetries: 5 });
});

/** The environment for this test file's database, migrated and emptied. */
export async function emptyDatabase() {
  const { environment, keeper } = await (opened ??= openForThisFile());
  await keeper.ctx.db.query(`
    do $$ declare doomed text; begin
      set local session_replication_role = replica;
      for doomed in select tablename from pg_tables
        where schemaname = 'public' and tablename not in ('migrations', 'settings', 'small_tables')
          and tablename not in ('entity_types', 'gazetteer_state')
      loop execute format('delete from %I', doomed); end loop;
      delete from settings where name <> 'tokenSigningKey';
      delete from entity_types where cardinality(lineage) > 1;
      update gazetteer_state set stamp = gen_random_uuid(), stale_below_id = 0;
      delete from graphile_worker._private_jobs;
    end $$`);
  return environment;
}
