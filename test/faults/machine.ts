// What lies under a server: its database and its disk, in forms that a test can break.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { readConfig } from '../../src/platform/config.js';
import { locateDatabase } from '../../src/platform/database/open.js';
import { packagePath } from '../../src/platform/package-path.js';
import { newDatabase, scratchFolder } from '../support/database.js';

const run = promisify(execFile);

export type Environment = Record<string, string>;

export const DATABASES: [string, () => Promise<Environment>][] = [
  ['PostgreSQL', newDatabase],
  ['the embedded database', async () => ({ GLEANER_DATA_DIR: scratchFolder(), DATABASE_URL: '' })],
];

/** Connects for one statement only, so that the test never keeps an embedded database running. */
export async function sql(environment: Environment, text: string) {
  const address = await locateDatabase(readConfig(environment));
  const client = new pg.Client(address.poolConfig).on('error', () => undefined);
  try {
    await client.connect();
    return (await client.query(text)).rows;
  } finally {
    await client.end();
    await address.close();
  }
}

/** Kills the host of this test's own data folder, and says whether there was one. */
export function killHost({ GLEANER_DATA_DIR }: Environment) {
  const ending = `host.js\0${join(GLEANER_DATA_DIR, 'database')}\0`;
  const kill = (pid: string) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').endsWith(ending) && process.kill(+pid, 'SIGKILL');
    } catch {
      return false;
    }
  };
  return readdirSync('/proc').filter((name) => /^\d+$/.test(name) && kill(name)).length > 0;
}

/** A PostgreSQL cluster of this test's own, in a new folder under `parent`. */
export async function startCluster(parent = tmpdir()) {
  const keeper = spawn(
    packagePath('scripts/with-postgres.sh'),
    ['sh', '-c', 'echo "$TEST_DATABASE_URL"; cat'],
    {
      env: { ...process.env, TMPDIR: parent },
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const ended = once(keeper, 'close');
  onTestFinished(async () => {
    keeper.stdin.end();
    await ended;
  });
  const [url] = await once(createInterface(keeper.stdout), 'line');
  const environment = { DATABASE_URL: url, GLEANER_DATA_DIR: scratchFolder() };

  const [{ data_directory: data }] = await sql(environment, 'show data_directory');
  const binaries = dirname(readFileSync(join(data, 'postmaster.opts'), 'utf8').split(' ')[0]);
  const { uid, gid } = statSync(data);
  const control = (...args: string[]) =>
    run(join(binaries, 'pg_ctl'), [...args, '--pgdata', data, '--timeout=300'], {
      uid,
      gid,
      cwd: dirname(data),
    });
  return {
    environment,
    /** `immediate` is a crash: the next start recovers from the write-ahead log. */
    stop: (mode: 'fast' | 'immediate') => control('stop', '--mode', mode),
    start: () => control('start', '--log', 'log'),
    isRunning: () => control('status').then(Boolean, () => false),
  };
}

/** A file system of this test's own. Null where the test may not mount one. */
export async function mountSmallDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-disk-'));
  const isMounted = await run('mount', ['-t', 'tmpfs', '-o', 'size=200m', 'tmpfs', folder]).catch(
    () => false,
  );
  onTestFinished(async () => {
    if (isMounted) await run('umount', ['--lazy', folder]);
    rmSync(folder, { recursive: true });
  });
  if (!isMounted) return null;
  const ballast = join(folder, 'ballast');
  return {
    folder,
    fill() {
      try {
        for (;;) writeFileSync(ballast, Buffer.alloc(2 ** 20), { flag: 'a' });
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(ballast),
  };
}
