import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { serveFeed, startNewsroom } from '../gathering/newsroom.js';
import { graphqlClient, startTestApp } from '../support/app.js';
import { gleaner, gleanerServe } from '../support/cli.js';
import { newDatabase, scratchFolder } from '../support/database.js';
import { backupPath, databaseAsReleased, RELEASED_NEWSROOM, succeed } from './support.js';

vi.setConfig({ testTimeout: 180_000 });

type Environment = Record<string, string>;

const onPostgres = test.runIf(process.env.TEST_DATABASE_URL);
const [RIGHT, WRONG] = ['r', 'w'].map((letter) => ({ GLEANER_SECRET_KEY: letter.repeat(32) }));
const ADD_PROXY =
  'mutation { addProxy(input: { name: "Desk", host: "127.0.0.1", port: 1, username: "a", password: "b" }) { id } }';

const onNewDisk = (environment: Environment) => ({ ...environment, GLEANER_DATA_DIR: scratchFolder() });
const keyFileOf = (environment: Environment) => join(environment.GLEANER_DATA_DIR, 'secret.key');
const settingsOf = ({ DATABASE_URL }: Environment) =>
  execFileSync('psql', [DATABASE_URL, '--command', 'table settings'], { encoding: 'utf8' });

async function warningsAtStart(environment: Environment) {
  const { stderr } = await (await gleanerServe(environment, ['--api-only'])).stop();
  return stderr.match(/^Warning.*/gm)?.join('\n') ?? '';
}

test('a wrong key is told at start, and harms nothing', async () => {
  const { environment, signInAs } = await startTestApp(RIGHT);
  await (await signInAs('ADMIN')).ask(ADD_PROXY);
  const mistyped = { ...environment, ...WRONG };
  expect(await warningsAtStart(mistyped)).toMatch(/1 cannot be decrypted \(proxy \d+\).*GLEANER_SECRET_KEY/);
  expect((await succeed(['backup', backupPath()], mistyped)).stderr).toMatch(/will not unlock/);
  expect(await warningsAtStart(environment)).toBe('');
});

test('another key is told once even when no credential needs it', async () => {
  const { environment } = await startTestApp(RIGHT);
  expect(await warningsAtStart({ ...environment, ...WRONG })).toMatch(/another secret key/);
  expect(await warningsAtStart({ ...environment, ...WRONG })).toBe('');
});

onPostgres(
  'the key is kept in a file, and a machine without it stores no credential under another',
  async () => {
    const { environment, signInAs } = await startTestApp();
    const admin = await signInAs('ADMIN');
    await admin.ask(ADD_PROXY);
    const key = readFileSync(keyFileOf(environment), 'utf8');
    expect(settingsOf(environment)).not.toContain(key);
    expect(statSync(keyFileOf(environment)).mode & 0o777).toBe(0o600);

    const keyless = onNewDisk(environment);
    const { origin, output, stop } = await gleanerServe(keyless, ['--api-only']);
    expect(output.stderr).toMatch(/^Warning: The key .* is not in .*GLEANER_SECRET_KEY/m);
    expect(await graphqlClient(origin, admin.token).refused(ADD_PROXY)).toMatchObject({ code: 'CONFLICT' });
    expect((await gleaner(['doctor'], keyless)).stdout).toMatch(/^fault +secret key/m);
    expect(await warningsAtStart({ ...keyless, GLEANER_SECRET_KEY: key })).toBe('');

    // A backup's key file brings the key to a machine that has replaced the first.
    const path = backupPath();
    await succeed(['backup', path], environment);
    await stop();
    expect((await succeed(['restore', '--force', path], keyless)).stderr).toBe('');
    await graphqlClient((await gleanerServe(keyless, ['--api-only'])).origin, admin.token).ask(ADD_PROXY);
    expect(await warningsAtStart(environment)).toBe('');
  },
);

test('a run with a wrong key does not lock away an address that was stored in the clear', async () => {
  const room = await startNewsroom(RIGHT);
  const feed = await room.addFeed([{ title: 'Harbour' }]);
  const url = `${feed.url}?format=rss`;
  await room.ctx.db.query('update sources set url = $1, added_url = $1', [url]);
  await succeed(['fetch'], { ...room.environment, ...WRONG });
  expect(await room.show(feed.id, 'url')).toEqual({ url });
  expect(await feed.gather()).toMatchObject({ status: 'SUCCEEDED' });
});

onPostgres('commands that are given only DATABASE_URL find the key from any folder', async () => {
  const { DATABASE_URL }: Environment = await newDatabase();
  const byDefault = { DATABASE_URL, GLEANER_ALLOW_HOSTS: '127.0.0.1' };
  const feed = await serveFeed([{ title: 'Harbour' }]);
  const [first, other] = [scratchFolder(), scratchFolder()];
  expect(await gleaner(['add', `${feed.url}?key=hush`], byDefault, first)).toMatchObject({ status: 0 });
  // As a trial of the embedded database leaves it.
  mkdirSync(join(other, 'data'));
  writeFileSync(join(other, 'data/secret.key'), 'unrelated');

  expect(await gleaner(['fetch'], byDefault, other)).toMatchObject({ status: 0, stderr: '' });
  const path = backupPath();
  await gleaner(['backup', path], byDefault, other);
  expect(readFileSync(`${path}.key`, 'utf8').trim()).toBe(
    readFileSync(join(first, 'data/secret.key'), 'utf8'),
  );
  const { output } = await gleanerServe(byDefault, ['--api-only'], other);
  expect(output.stderr).toContain(`is ${join(first, 'data/secret.key')}. Keep that file`);
});

onPostgres("0.1.0's key moves from the database to the data folder", async () => {
  const { environment, key } = await databaseAsReleased(RELEASED_NEWSROOM);
  // Neither a command on another machine nor a server that cannot write its folder takes it away.
  expect((await succeed(['doctor'], onNewDisk(environment))).stdout).toMatch(/^warning +secret key .*dump/m);
  const unwritable = { ...environment, GLEANER_DATA_DIR: join(RELEASED_NEWSROOM, 'data') };
  expect(await warningsAtStart(unwritable)).toMatch(/cannot be kept[^]*still in the database/);

  expect(await warningsAtStart(environment)).toMatch(/has moved .*secret\.key/);
  expect(settingsOf(environment)).not.toContain(key);
  expect(readFileSync(keyFileOf(environment), 'utf8')).toBe(key);
  expect(await warningsAtStart(environment)).toBe('');
});

onPostgres("with GLEANER_SECRET_KEY, 0.1.0's key needs no disk", async () => {
  const { environment, key } = await databaseAsReleased(RELEASED_NEWSROOM);
  expect(await warningsAtStart(onNewDisk({ ...environment, ...RIGHT }))).toBe('');
  expect(settingsOf(environment)).not.toContain(key);
  const { stdout } = await succeed(['doctor'], onNewDisk({ ...environment, ...RIGHT }));
  expect(stdout).toMatch(/^ok +credentials +[1-9]/m);
});

onPostgres(
  "0.1.0's key stays in the database until the default data folder has outlived a start",
  async () => {
    const { environment, key } = await databaseAsReleased(RELEASED_NEWSROOM);
    const byDefault = { DATABASE_URL: environment.DATABASE_URL, PORT: '0' };
    const [lost, lasting] = [scratchFolder(), scratchFolder()];
    const isInDatabase: boolean[] = [];
    for (const folder of [lost, lasting, lasting]) {
      await (await gleanerServe(byDefault, ['--api-only'], folder)).stop();
      isInDatabase.push(settingsOf(environment).includes(key));
    }
    expect(isInDatabase).toEqual([true, true, false]);
  },
);
