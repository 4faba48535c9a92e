import { execFileSync } from 'node:child_process';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/platform/package-path.js';
import { expectNothingLostOrDoubled } from './audit.js';
import { keepBusy, openDesk, until } from './desk.js';
import { killHost, mountSmallDisk, sql, startCluster } from './machine.js';

const DISK_FULL = "The database's disk is full. Try again when space has been freed.";
const CANNOT_MOUNT = 'Mounting a small file system takes root.';

/** Fills the disk under load, runs `whileFull`, frees it, and runs `afterwards`. */
async function expectRecovery(
  disk,
  environment,
  { whileFull = async () => {}, afterwards = async () => {} },
) {
  const desk = await openDesk(environment);
  const load = keepBusy(desk);
  onTestFinished(load.stop);
  await load.round();
  await until(() => {
    // The database frees a little now and then.
    disk.fill();
    expect(load.failures.map(({ message }) => message)).toContain(DISK_FULL);
  });
  await whileFull();
  await load.round();

  disk.free();
  await afterwards();
  await load.round();
  await load.stop();
  expect(load.failures.filter(({ code }) => code !== 'UNAVAILABLE')).toEqual([]);
  await expectNothingLostOrDoubled(desk);
  return desk;
}

test(
  'PostgreSQL on a full disk gives a clear error, and then goes on',
  { timeout: 600_000 },
  async ({ skip }) => {
    const disk = (await mountSmallDisk()) ?? skip(CANNOT_MOUNT);
    const cluster = await startCluster(disk.folder);
    await expectRecovery(disk, cluster.environment, {
      // PostgreSQL shuts down if it is its log that finds no room.
      afterwards: async () => void ((await cluster.isRunning()) || (await cluster.start())),
    });
    await sql(cluster.environment, 'create extension amcheck');
    const damage = `select bt_index_check(index.oid, heapallindexed => true)::text as fault
    from pg_class index join pg_am on pg_am.oid = relam
    where amname = 'btree' and relnamespace = 'public'::regnamespace`;
    expect(new Set((await sql(cluster.environment, damage)).map(({ fault }) => fault))).toEqual(
      new Set(['']),
    );
  },
);

test(
  'the embedded database on a full disk gives a clear error, and then goes on',
  { timeout: 600_000 },
  async ({ skip }) => {
    const disk = (await mountSmallDisk()) ?? skip(CANNOT_MOUNT);
    const environment = { GLEANER_DATA_DIR: join(disk.folder, 'data'), DATABASE_URL: '' };
    const desk = await expectRecovery(disk, environment, {
      // The worst moment: it has to recover with no room to do so.
      whileFull: async () => void killHost(environment),
    });
    expect((await desk.server().stop()).status).toBe(0);
    // Reads every row of every table, and fails if a unique key has been broken.
    await sql(environment, 'reindex database');
  },
);

test('a log that cannot be written does not end the process', () => {
  const script = `
    import { createLogger } from '${packagePath('dist/src/platform/log.js')}';
    const log = createLogger('info');
    for (let line = 0; line < 600; line++) log.info('word '.repeat(2000));
    setImmediate(() => console.log('alive'));`;
  const stdio = ['ignore', 'pipe', openSync('/dev/full', 'w')] as const;
  expect(
    `${execFileSync(process.execPath, ['--input-type=module', '--eval', script], { stdio: [...stdio] })}`,
  ).toBe('alive\n');
});
