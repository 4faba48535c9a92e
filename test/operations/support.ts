import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { readHeader } from '../../src/operations/backup/backup-file.js';
import { makeTables } from '../../src/operations/backup/blueprint.js';
import { loadRows } from '../../src/operations/backup/load-backup.js';
import { readConfig } from '../../src/platform/config.js';
import { packagePath, writeSetting, type Context } from '../../src/platform/index.js';
import { Vault } from '../../src/platform/vault.js';
import { startNewsroom, STORY } from '../gathering/newsroom.js';
import { graphqlClient } from '../support/app.js';
import { gleaner } from '../support/cli.js';
import { newDatabase, scratchFolder } from '../support/database.js';
import { png, serveImages } from '../support/images.js';
import { startProxy } from '../support/proxy.js';

export const PROXY_PASSWORD = 'пароль of the proxy';
const AWKWARD = 'Tabs\t"quotes" \\N {braces}, NULL \u2028 हिन्दी 😀';

/** Written by 0.1.0, with invented content of every kind. */
export const RELEASED_NEWSROOM = packagePath('test/operations/samples/newsroom-0.1.0.backup');

export const backupPath = () => join(scratchFolder(), 'newsroom.backup');

export async function succeed(args: string[], environment: Record<string, string>) {
  const result = await gleaner(args, environment);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

/** A database with the tables and rows of a kept backup's release, and its key where that release had it. */
export async function databaseAsReleased(path: string) {
  const environment = await newDatabase();
  const app = await openApp(readConfig(environment));
  const { migrations } = await readHeader(path);
  const key = readFileSync(`${path}.key`, 'utf8').trim();
  await app.ctx.db.transaction(async (tx) => {
    await tx.query(`
      create schema aside;
      alter table migrations set schema aside;
      drop schema public cascade;
      create schema public`);
    await loadRows(tx, await makeTables(app.ctx, tx, migrations), {
      path,
      migrations,
      vault: new Vault([key]),
    });
    await tx.query('alter table aside.migrations set schema public; drop schema aside');
    await tx.query('delete from migrations where name <> all($1)', [migrations]);
    if (environment.DATABASE_URL) await writeSetting(tx, 'generatedSecretKey', key);
  });
  await app.close();
  const keyFile = join(environment.GLEANER_DATA_DIR, 'secret.key');
  if (environment.DATABASE_URL) rmSync(keyFile);
  else writeFileSync(keyFile, key);
  return { environment, key };
}

/** Keeps a database open until the test ends, to look into it. */
export async function open(environment: Record<string, string>) {
  const app = await openApp(readConfig(environment));
  onTestFinished(() => app.close());
  return app.ctx;
}

/** A source behind a proxy with a password, an article with an image, an unsent reset link and waiting jobs. */
export async function fillNewsroom(settings: Record<string, string> = {}) {
  const newsroom = await startNewsroom(settings);
  const { port } = await startProxy({ username: 'desk', password: PROXY_PASSWORD });
  const { addProxy } = await newsroom.admin.ask(
    'mutation ($input: AddProxyInput!) { addProxy(input: $input) { id } }',
    { input: { name: AWKWARD, host: '127.0.0.1', port, username: 'desk', password: PROXY_PASSWORD } },
  );
  const text = `<p>${STORY} ${AWKWARD}</p><img src="${(await serveImages()).origin}/1.png">`;
  const feed = await newsroom.addFeed([{ title: 'Harbour', text, date: '1901-02-03T04:05:06.789Z' }], {
    proxyId: addProxy.id,
    keepImages: true,
    public: true,
  });
  expect(await feed.gather()).toMatchObject({ error: null, stored: 1 });
  await newsroom.drainJobs();
  await newsroom.visitor.ask(`mutation { requestPasswordReset(email: "${newsroom.admin.email}") }`);

  /** Checks that a server has all of the above, with the same admin still signed in. */
  async function expectWorkingAt(origin: string) {
    const admin = graphqlClient(origin, newsroom.admin.token);
    const { search } = await admin.ask('{ search(query: "ferries") { nodes { title media { url } } } }');
    expect(search.nodes).toMatchObject([{ title: 'Harbour' }]);
    expect(Buffer.from(await (await fetch(search.nodes[0].media[0].url)).arrayBuffer())).toEqual(png(1));
    // It passes the proxy only with the password, and takes new ids from the sequences.
    feed.entries = [{ title: 'Orchards', text: 'Frost took the blossom.' }];
    const { runSource } = await admin.ask(`mutation { runSource(id: ${feed.id}) { error } }`);
    expect(runSource.error).toBeNull();
    expect((await admin.ask('{ articles { totalCount } }')).articles.totalCount).toBe(2);
  }

  return { ...newsroom, feed, expectWorkingAt };
}

/** Every row and queued job, apart from what a backup or restore itself records. */
export async function contentOf({ db }: Context) {
  const tables = await db.query<{ name: string }>(
    `select relname as name from pg_class
     where relnamespace = 'public'::regnamespace and relkind = 'r' and relpersistence = 'p'`,
  );
  const conditions = {
    settings: "name not in ('generatedSecretKey', 'inheritedSecretKeys', 'secretKeyFolder')",
    audit_entries: "channel <> 'CLI'",
  };
  return db.transaction(async (tx) => {
    await tx.query("set local timezone = 'UTC'");
    const content: Record<string, string[]> = {};
    const read = async (sql: string) => (await tx.query<{ row: string }>(sql)).map(({ row }) => row).sort();
    for (const { name } of tables) {
      const row = name === 'migrations' ? '(timestamp, name)' : 't.*';
      content[name] = await read(`select row(${row})::text from ${name} t where ${conditions[name] ?? true}`);
    }
    content.jobs = await read(
      'select row(task_identifier, flags, key, run_at)::text from graphile_worker.jobs',
    );
    content.definitions = await read(
      `select indexdef as row from pg_indexes where schemaname = 'public'
       union all select conname || pg_get_constraintdef(oid) from pg_constraint where contype = 'f'
       union all select tgname || tgenabled::text from pg_trigger where not tgisinternal`,
    );
    return content;
  });
}
