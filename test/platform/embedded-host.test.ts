import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { openEmbeddedDatabase } from '../../src/platform/database/embedded/index.js';

const root = fs.mkdtempSync(join(tmpdir(), 'gleaner-host-'));
const template = join(root, 'template');
const patiently = { timeout: 30_000, interval: 10 };

async function open(dataDir) {
  const database = await openEmbeddedDatabase(dataDir);
  const pool = new pg.Pool(database.poolConfig).on('error', () => {});
  return {
    insert: (n) => pool.query('INSERT INTO numbers VALUES ($1)', [n]),
    numbers: async () => (await pool.query('SELECT n FROM numbers ORDER BY n')).rows.map(({ n }) => n),
    query: (sql) => pool.query(sql),
    close: () => pool.end().then(() => database.close()),
  };
}

async function storedNumbers(dataDir) {
  const database = await open(dataDir);
  return database.numbers().finally(database.close);
}

function copyOfTemplate(name) {
  fs.cpSync(template, join(root, name), { recursive: true });
  return join(root, name);
}

function hostsOf(dataDir) {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.endsWith(`host.js ${join(dataDir, 'database')}`))
    .map((line) => parseInt(line));
}

/** Another process that opens the folder and runs `code`, which sees `database` and `pool`. */
function startUser(dataDir, code, options = {}) {
  const script = `
    import pg from 'pg';
    import { openEmbeddedDatabase } from '#compiled/platform/database/embedded/index.js';
    process.chdir(${JSON.stringify(root)});
    const database = await openEmbeddedDatabase(${JSON.stringify(dataDir)});
    const pool = new pg.Pool({ ...database.poolConfig, allowExitOnIdle: true });
    ${code}`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script], {
    stdio: ['pipe', 'pipe', 'inherit'],
    ...options,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const status = once(child, 'close').then(([code]) => code);
  return { child, status, firstLine: once(createInterface(child.stdout), 'line') };
}

// The template's own first start is killed, so every test also relies on the recovery from that.
beforeAll(async () => {
  const interrupted = openEmbeddedDatabase(template);
  const [host] = await vi.waitUntil(() => hostsOf(template).length > 0 && hostsOf(template), patiently);
  await vi.waitUntil(() => fs.existsSync(join(template, 'database/cluster/base')), patiently);
  process.kill(host, 'SIGKILL');
  await expect(interrupted).rejects.toThrow('ended while starting (SIGKILL)');

  const database = await open(template);
  await database.query('CREATE TABLE numbers (n int)');
  await database.close();
});

afterAll(() => fs.rmSync(root, { recursive: true }));

test('racing processes share one database, however they spell its folder', async () => {
  const name = `racing-${'long'.repeat(40)}`;
  const dataDir = copyOfTemplate(name);
  fs.symlinkSync(dataDir, join(root, 'link'));
  const users = [dataDir, name, 'link', `./link/../${name}`].map((spelling, n) => {
    const home = fs.mkdtempSync(join(root, 'home-'));
    const code = `
      for (let i = 0; i < 25; i++) await pool.query('INSERT INTO numbers VALUES ($1)', [${n} * 25 + i]);
      await pool.end();
      await database.close();`;
    return startUser(spelling, code, { env: { ...process.env, HOME: home, TMPDIR: home } });
  });
  expect(await Promise.all(users.map((user) => user.status))).toEqual([0, 0, 0, 0]);
  expect(await storedNumbers(dataDir)).toEqual([...Array(100).keys()]);
});

test('a server outlives the command that started the database, and its close releases the folder', async () => {
  const dataDir = copyOfTemplate('outlived');
  // The command never closes anything: neither its lease nor the host may keep it or its output open.
  const command = startUser(dataDir, "console.log('open'); process.stdin.resume();");
  await command.firstLine;
  const server = await open(dataDir);
  const hosts = hostsOf(dataDir);
  await server.insert(1);
  command.child.stdin.end();
  expect(await command.status).toBe(0);
  await server.insert(2);
  expect(await server.numbers()).toEqual([1, 2]);
  expect(hostsOf(dataDir)).toEqual(hosts);
  expect(fs.statSync(join(dataDir, 'database')).mode & 0o777).toBe(0o700);

  await server.close();
  expect(fs.readdirSync(join(dataDir, 'database'))).toEqual(['cluster']);
});

test('the host survives signals meant for its user, and exits when that user is killed', async () => {
  const dataDir = copyOfTemplate('signalled');
  const code = `
    process.on('SIGINT', () => pool.query('INSERT INTO numbers VALUES (1)').then(() => console.log('drained')));
    console.log('open');
    process.stdin.resume();`;
  const user = startUser(dataDir, code, { detached: true });
  await user.firstLine;
  const hosts = hostsOf(dataDir);
  process.kill(hosts[0], 'SIGTERM');
  process.kill(-user.child.pid, 'SIGINT');
  await once(user.child.stdout, 'data');
  expect(hostsOf(dataDir)).toEqual(hosts);

  user.child.kill('SIGKILL');
  await expect.poll(() => hostsOf(dataDir), patiently).toEqual([]);
  expect(fs.readdirSync(join(dataDir, 'database'))).toEqual(['cluster']);
});

test('a user that arrives while the host is closing gets a new one', async () => {
  const dataDir = copyOfTemplate('closing');
  const first = await openEmbeddedDatabase(dataDir);
  const closed = first.close();
  await sleep(5);
  expect(await storedNumbers(dataDir)).toEqual([]);
  await closed;
});

test('kill -9 of the host loses no acknowledged write, and its users carry on', async () => {
  const dataDir = copyOfTemplate('killed');
  const database = await open(dataDir);
  onTestFinished(database.close);
  const acknowledged = [];
  let next = 0;
  for (const goal of [40, 120]) {
    const writer = async () => {
      for (;;) {
        const n = next++;
        await database.insert(n);
        if (acknowledged.push(n) === goal) process.kill(hostsOf(dataDir)[0], 'SIGKILL');
        if (acknowledged.length > goal + 20) throw new Error('Already on the next host.');
      }
    };
    await Promise.allSettled([writer(), writer(), writer()]);
    expect(acknowledged.length).toBeGreaterThanOrEqual(goal);
    expect(await database.numbers()).toEqual(expect.arrayContaining(acknowledged));
  }
});

test('a stopped host keeps its folder, even with its lease socket deleted', async () => {
  const dataDir = copyOfTemplate('stopped');
  const first = await open(dataDir);
  await first.insert(1);
  const [host] = hostsOf(dataDir);
  process.kill(host, 'SIGSTOP');
  fs.rmSync(join(dataDir, 'database/lease.sock'));
  const second = storedNumbers(dataDir);
  const outcome = await Promise.race([second, sleep(2000, 'waiting')]);
  process.kill(host, 'SIGCONT');
  expect(outcome).toBe('waiting');

  await first.insert(2);
  await first.close();
  expect(await second).toEqual([1, 2]);
});

test.each([
  ['global/pg_control', (file) => fs.writeFileSync(file, 'x'.repeat(8192)), /incompatible.*backup/],
  ['PG_VERSION', (file) => fs.rmSync(file), /PG_VERSION is missing/],
])('a damaged %s is reported, and the data is left alone', async (name, damage, message) => {
  const dataDir = copyOfTemplate(`damaged-${name.length}`);
  damage(join(dataDir, 'database/cluster', name));
  await expect(openEmbeddedDatabase(dataDir)).rejects.toThrow(message);
  fs.cpSync(join(template, 'database/cluster', name), join(dataDir, 'database/cluster', name));
  expect(await storedNumbers(dataDir)).toEqual([]);
});

test('a data folder that cannot be made is named in the error', async () => {
  const file = join(root, 'file');
  fs.writeFileSync(file, '');
  await expect(openEmbeddedDatabase(file)).rejects.toThrow(`embedded database in ${file}/database: ENOTDIR`);
});
