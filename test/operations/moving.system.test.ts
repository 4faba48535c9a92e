import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { expect, test } from 'vitest';
import { gleanerServe } from '../support/cli.js';
import { newDatabase, scratchFolder } from '../support/database.js';
import { backupPath, contentOf, fillNewsroom, open, succeed } from './support.js';

/** A database whose owner is no superuser, in another time zone. */
async function ordinaryDatabase() {
  const environment = await newDatabase();
  const url = new URL(environment.DATABASE_URL);
  const name = url.pathname.slice(1);
  const client = new pg.Client(url.href);
  await client.connect();
  [url.username, url.password] = [name, randomUUID()];
  await client.query(`
    create role ${name} login password '${url.password}';
    alter database ${name} owner to ${name};
    alter database ${name} set timezone = 'Asia/Kolkata'`);
  await client.end();
  return { ...environment, DATABASE_URL: url.href };
}

test('a newsroom moves from PostgreSQL to the embedded database and on to an ordinary role', async () => {
  const source = await fillNewsroom();
  const stored = await contentOf(source.ctx);
  const embedded = { ...source.environment, DATABASE_URL: '', GLEANER_DATA_DIR: scratchFolder() };
  const ordinary = { ...source.environment, ...(await ordinaryDatabase()) };

  for (const [from, to] of [
    [source.environment, embedded],
    [embedded, ordinary],
  ]) {
    const path = backupPath();
    const target = await open(to);
    await succeed(['backup', path], from);
    expect((await succeed(['restore', path], to)).stderr).toBe('');
    expect(await contentOf(target)).toEqual(stored);
  }
  await succeed(['backup', backupPath()], ordinary);
  await source.expectWorkingAt((await gleanerServe(ordinary, ['--api-only'])).origin);
}, 180_000);
