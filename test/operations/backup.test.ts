import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { timers } from '../../src/app/background.js';
import { currentKeys } from '../../src/operations/credentials.js';
import { makeBackup, restoreBackup } from '../../src/operations/index.js';
import { readSetting } from '../../src/platform/index.js';
import { on } from '../../src/platform/queue/jobs.js';
import { drainQueue } from '../../src/platform/queue/worker.js';
import { OTHER_STORY, startNewsroom, STORY } from '../gathering/newsroom.js';
import { graphqlClient, startTestApp } from '../support/app.js';
import { gleaner, gleanerServe, gleanerWorker } from '../support/cli.js';
import { newDatabase } from '../support/database.js';
import { backupPath, contentOf, fillNewsroom, open, PROXY_PASSWORD, succeed } from './support.js';

// Some tests create a second database and start several processes.
vi.setConfig({ testTimeout: 180_000 });

const linesOf = (path: string) => gunzipSync(readFileSync(path)).toString().trimEnd().split('\n');

test('a backup brings every row, job and credential to a new installation, and shows no secret', async () => {
  const source = await fillNewsroom();
  const path = backupPath();
  await succeed(['backup', path], source.environment);
  const stored = await contentOf(source.ctx);
  expect(stored.jobs).not.toEqual([]);

  const text = linesOf(path).join();
  const { generated: keys } = await currentKeys(source.ctx);
  for (const secret of [PROXY_PASSWORD, await readSetting(source.ctx.db, 'tokenSigningKey'), ...keys]) {
    expect(text).not.toContain(secret);
  }
  expect([path, `${path}.key`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);

  // A server that has run all its timers, and has only its own admin, holds no content.
  const environment = { ...source.environment, ...(await newDatabase()) };
  const target = await open(environment);
  const server = await gleanerServe(environment, ['--api-only']);
  for (const { run } of timers) await run(target);
  await server.stop();
  const { stdout, stderr } = await succeed(['restore', path], environment);
  expect(stdout).toMatch(/articles: 1, sources: 1, users: 1, images: 1/);
  expect(stderr).toBe('');
  expect(await contentOf(target)).toEqual(stored);

  expect(await gleaner(['restore', path], environment)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/stored content .*--force/),
  });
  await source.expectWorkingAt((await gleanerServe(environment, ['--api-only'])).origin);
});

test('without its keys a backup loses only the credentials, and says so', async () => {
  const secretKey = { GLEANER_SECRET_KEY: 'the key of the first installation, 32+' };
  const source = await fillNewsroom(secretKey);
  await source.ctx.db.query(
    `insert into deliveries (uuid, kind, recipient, subject, content, is_confidential, status, created_at)
     values (gen_random_uuid(), 'NOTICE', 'a@example.org', 'Reset', '{"text": "a reset link"}', true, 'PENDING', now())`,
  );
  const path = backupPath();
  await makeBackup(source.ctx, path);
  expect(linesOf(path).join() + readFileSync(`${path}.key`)).not.toMatch(/first installation|a reset link/);
  renameSync(`${path}.key`, `${path}.elsewhere`);

  const environment = await newDatabase();
  const target = await open(environment);
  const { stderr } = await succeed(['restore', path], environment);
  expect(stderr).toMatch(/backup\.key is missing.*Nothing else is lost[^]*GLEANER_SECRET_KEY/);
  const [restored, stored] = [await contentOf(target), await contentOf(source.ctx)];
  expect({ ...restored, settings: [], deliveries: [] }).toEqual({ ...stored, settings: [], deliveries: [] });
  expect(await readSetting(target.db, 'tokenSigningKey')).toBeTruthy();
  expect((await gleaner(['doctor'], environment)).stdout).toMatch(/fault +credentials +1 cannot .*proxy/);

  await expect(restoreBackup(target, path, { force: true, keyFile: path })).rejects.toThrow(
    /does not belong/,
  );
  const withKeyFile = await restoreBackup(target, path, { force: true, keyFile: `${path}.elsewhere` });
  expect(withKeyFile.warnings).toEqual([expect.stringContaining('GLEANER_SECRET_KEY')]);
  expect(await contentOf(target)).toEqual(stored);
  const withSecretKey = await open({ ...environment, ...secretKey });
  expect((await restoreBackup(withSecretKey, path, { force: true })).warnings).toEqual([]);
});

test('a damaged, foreign or newer file changes nothing, and a failed backup leaves nothing', async () => {
  const { ctx, feed, environment } = await fillNewsroom();
  const path = backupPath();
  await makeBackup(ctx, path);
  const [whole, lines] = [readFileSync(path), linesOf(path)];
  await feed.gather([{ title: 'Orchards', text: OTHER_STORY }]);
  const before = await contentOf(ctx);

  const packed = (edited: string[]) => gzipSync(edited.join('\n'));
  const replaced = (mark: string, from: RegExp, to: string) =>
    packed(lines.map((line) => (line.includes(mark) ? line.replace(from, to) : line)));
  const flipped = Buffer.from(whole);
  flipped[whole.length - 6] ^= 1;
  const faults: [Buffer, RegExp][] = [
    [whole.subarray(0, whole.length / 2), /not a whole Gleaner backup/],
    [whole.subarray(0, -1), /not a whole Gleaner backup/],
    [flipped, /not a whole Gleaner backup/],
    [Buffer.alloc(0), /not a whole Gleaner backup/],
    [packed(['{"title": "An export"}']), /no header/],
    [packed(lines.slice(0, -1)), /end is missing/],
    [packed(lines.filter((line) => !line.includes('"table":"sessions"'))), /lines and was written with/],
    [
      replaced('"users"', /"rows":\[\["\d+/, '"rows":[["x'),
      /cannot be restored .*bigint.*Nothing was changed/,
    ],
    [replaced('"secret rows"', /"sealed":"/, '$&AAAA'), /encrypted rows are damaged/],
    [gunzipSync(whole), /not gzipped/],
    [packed([lines[0].replace('"migrations":[', '$&"Later1",'), ...lines.slice(1)]), /newer Gleaner/],
    [packed(['{"format": "gleaner-backup", "version": 2, "keys": []}']), /newer Gleaner/],
  ];
  for (const [bytes, message] of faults) {
    writeFileSync(path, bytes);
    await expect(restoreBackup(ctx, path, { force: true })).rejects.toThrow(message);
  }
  expect((await gleaner(['restore', `${path}.gone`], environment)).stderr).toMatch(/Cannot read .*ENOENT/);
  expect(await contentOf(ctx)).toEqual(before);
  // Its id would be taken already, had a failed restore set the counter back.
  expect(await feed.gather([{ title: 'Tides', text: 'High at noon.' }])).toMatchObject({ stored: 1 });

  writeFileSync(path, whole);
  await expect(makeBackup({ ...ctx, stopping: AbortSignal.abort() }, path)).rejects.toThrow(/interrupted/);
  await expect(makeBackup(ctx, join(dirname(path), 'no/such'))).rejects.toThrow(
    /Cannot write .*no such file/,
  );
  await expect(makeBackup(ctx, dirname(path))).rejects.toThrow(/not a file/);
  expect(readFileSync(path)).toEqual(whole);
  expect(readdirSync(dirname(path)).sort()).toEqual(['newsroom.backup', 'newsroom.backup.key']);
});

test("an older release's backup is migrated, and tables that are not Gleaner's are left alone", async () => {
  const ctx = await open(await newDatabase());
  const current = await contentOf(ctx);
  for (let step = 0; step < 3; step++) await ctx.db.dataSource.undoLastMigration();
  await ctx.db.query(`
    insert into settings values ('older', '1');
    create table theirs as select 1 as number;
    create unlogged table scratch as select 'passing' as note`);
  const path = backupPath();
  await makeBackup(ctx, path);
  expect(linesOf(path).join()).not.toContain('passing');

  await ctx.db.dataSource.runMigrations();
  await ctx.db.query("update theirs set number = 2; delete from settings where name = 'older'");
  const { warnings } = await restoreBackup(ctx, path, {});
  expect(warnings).toEqual([expect.stringMatching(/theirs is not one of Gleaner's/)]);
  expect(await contentOf(ctx)).toEqual({
    ...current,
    theirs: ['(2)'],
    settings: ['(older,1)', ...current.settings].sort(),
  });
});

const OPERATORS_OWN = `
  create index by_title on articles (lower(title));
  comment on index by_title is 'For reports';
  create schema reports;
  create view reports.titles as select id, title from articles;
  create view title_count as select count(*) from reports.titles;
  create materialized view reports.names as select name from users;
  create table reports.picks (article_id bigint constraint picked references articles on delete cascade);
  create function reports.refuse() returns trigger language plpgsql as $$ begin raise 'no'; end $$;
  create trigger refuse before insert on articles for each row execute function reports.refuse();
  create trigger resting before insert on users for each row execute function reports.refuse();
  alter table users disable trigger resting;
  create policy only_public on articles using (is_public);
  grant select on articles, reports.titles, articles_in_use to pg_monitor;
  grant select (name) on users to pg_monitor;
  grant usage on sequence articles_id_seq to pg_monitor;
  insert into reports.picks select id from articles`;

const DEFINITIONS = `
  select relname || coalesce(relacl::text, '') || coalesce(obj_description(oid), '') as line from pg_class
    where relnamespace in ('public'::regnamespace, 'reports'::regnamespace)
  union all select attname || attacl::text from pg_attribute where attacl is not null
  union all select tgname || tgenabled::text from pg_trigger where not tgisinternal
  union all select conname::text from pg_constraint
  union all select polname::text from pg_policy
  union all select nspname::text from pg_namespace where nspname !~ '^pg_' order by 1`;

test("a restore keeps the operator's own grants, indexes, views and the rest, from any release's backup", async () => {
  const { ctx, admin, environment } = await startNewsroom(await newDatabase());
  await admin.ask('mutation { importContent(input: { content: "title\\nTides" }) { stored } }');
  const [older, current] = [backupPath(), backupPath()];
  await ctx.db.dataSource.undoLastMigration();
  await makeBackup(ctx, older);
  await ctx.db.dataSource.runMigrations();
  await ctx.db.query("alter table articles add shelf text; update articles set shelf = 'top'");
  await makeBackup(ctx, current);
  await admin.ask('mutation { importContent(input: { content: "title\\nFerry" }) { stored } }');
  await ctx.db.query(OPERATORS_OWN);
  const definitions = await ctx.db.query(DEFINITIONS);

  for (const [path, shelf, warning] of [
    [older, null, /^Warning: Rows of reports.picks .* picked is marked NOT VALID.\n$/],
    [current, 'top', /^$/],
  ] as const) {
    expect((await succeed(['restore', '--force', path], environment)).stderr).toMatch(warning);
    expect(await ctx.db.query(DEFINITIONS)).toEqual(definitions);
    expect(await ctx.db.query('select shelf, count::int from articles, title_count')).toEqual([
      { shelf, count: 1 },
    ]);
    expect(await ctx.db.query('select from reports.picks')).toHaveLength(2);
  }

  await ctx.db.query('alter table articles drop shelf');
  expect((await restoreBackup(ctx, current, { force: true })).warnings).toEqual([
    expect.stringContaining('articles.shelf'),
  ]);
  await ctx.db.query('drop table preview_links');
  await expect(restoreBackup(ctx, current, { force: true })).rejects.toThrow(/preview_links.*new database/);
});

test('a backup is one moment of a database that is being written to, in batches of bounded size', async () => {
  const { ctx } = await startTestApp();
  const addChunk = `insert into upload_chunks values (gen_random_uuid(), 0, $1, now())`;
  for (let count = 0; count < 12; count++) await ctx.db.query(addChunk, [randomBytes(400_000)]);
  let isDone = false;
  // These two tables are read before and after the large one.
  const writing = (async () => {
    for (let count = 0; !isDone; count++) {
      await ctx.db.query(
        `with first as (insert into settings values ($1, '0')) insert into view_salts (day) values (current_date + $2::int)`,
        [`pair ${count}`, count],
      );
    }
  })();
  const path = backupPath();
  await makeBackup(ctx, path).finally(() => (isDone = true));
  await writing;
  expect(Math.max(...linesOf(path).map((line) => line.length))).toBeLessThan(2_200_000);

  await restoreBackup(ctx, path, { force: true });
  const { settings, view_salts: salts, upload_chunks: chunks } = await contentOf(ctx);
  expect(chunks).toHaveLength(12);
  expect(salts.length).toBeGreaterThan(0);
  expect(settings.filter((row) => row.includes('pair '))).toHaveLength(salts.length);
});

test('a restore refuses beside a server, a worker or a command that writes, and waits out killed ones', async () => {
  const newsroom = await startNewsroom();
  const { ctx, environment } = newsroom;
  const feed = await newsroom.addFeed([{ title: 'Harbour', text: STORY }], { schedule: '0 0 29 2 *' });
  await feed.gather();
  const path = backupPath();
  await makeBackup(ctx, path);
  await feed.gather([{ title: 'Orchards', text: OTHER_STORY }]);

  const held = [];
  feed.answer = (_, response) => held.push(response);
  const fetching = gleaner(['fetch'], environment);
  const server = await gleanerServe(environment, ['--api-only']);
  const worker = await gleanerWorker(environment);
  await vi.waitUntil(() => held.length > 0, 60_000);

  const { status, stderr } = await gleaner(['restore', '--force', path], environment);
  expect(status).toBe(1);
  for (const command of ['fetch', 'serve', 'worker']) {
    expect(stderr).toContain(`"gleaner ${command}" (process `);
  }
  expect(stderr).toMatch(/Stop every server and worker.*Nothing was changed/);
  expect(await newsroom.articles()).toHaveLength(2);

  held[0].writeHead(304).end();
  await fetching;
  await worker.stop('SIGKILL');
  await server.stop('SIGKILL');
  // Most of the time that the leases of killed processes last.
  await ctx.db.query("update leases set renewed_at = now() - interval '12 s'");
  await succeed(['restore', '--force', path], environment);
  expect(await ctx.db.query('select title from articles')).toEqual([{ title: 'Harbour' }]);
});

test('a server that starts during a restore waits for its end', async () => {
  const newsroom = await startNewsroom();
  const { ctx, environment } = newsroom;
  const feed = await newsroom.addFeed([{ title: 'Harbour', text: STORY }], { public: true });
  await feed.gather();
  const path = backupPath();
  await makeBackup(ctx, path);
  await feed.gather([{ title: 'Orchards', text: OTHER_STORY }]);

  // The server is started when all is loaded, and has time to come up before the commit.
  let starting;
  let cameUpEarly;
  const transaction = ctx.db.transaction.bind(ctx.db);
  vi.spyOn(ctx.db, 'transaction').mockImplementationOnce((work) =>
    transaction(async (tx) => {
      const restored = await work(tx);
      starting = gleanerServe(environment, ['--api-only']);
      cameUpEarly = await Promise.race([starting.then(() => true), sleep(3000, false)]);
      return restored;
    }),
  );
  await restoreBackup(ctx, path, { force: true });
  expect(cameUpEarly).toBe(false);
  const { articles } = await graphqlClient((await starting).origin).ask('{ articles { nodes { title } } }');
  expect(articles.nodes).toEqual([{ title: 'Harbour' }]);
});

test('jobs that an earlier release queued keep their state, and go into a backup whole', async () => {
  const ctx = await open(await newDatabase());
  const isMigrated = async () =>
    (await ctx.db.query("select from migrations where name ^@ 'Leases'")).length > 0;
  while (await isMigrated()) await ctx.db.dataSource.undoLastMigration();
  await ctx.db.query(`
    select graphile_worker.add_job('waiting', '{"text": "a \\"b\\" \\u0000"}', job_key => 'k', flags => '{keyed}');
    select graphile_worker.permanently_fail_jobs(array[id], 'Gone') from graphile_worker.add_job('failed', 'null')`);
  const readJobs = () =>
    ctx.db.query(`select task_identifier, key, run_at, attempts, last_error, flags ? 'keyed' is true as keyed
      from graphile_worker.jobs where task_identifier in ('waiting', 'failed') order by id`);
  const before = await readJobs();
  await ctx.db.dataSource.runMigrations();
  expect(await readJobs()).toEqual(before);

  const path = backupPath();
  await makeBackup(ctx, path);
  await restoreBackup(ctx, path, { force: true });
  const payloads = [];
  await drainQueue(ctx, [on({ name: 'due' }, 'waiting', async (_, payload) => payloads.push(payload))]);
  expect(payloads).toEqual([{ text: 'a "b" \u0000' }]);
});
