import { spawnSync } from 'node:child_process';
import { chownSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { expect, test } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { readConfig } from '../../src/platform/config.js';
import { sql, startCluster } from '../faults/machine.js';
import { gleaner } from '../support/cli.js';
import { scratchFolder } from '../support/database.js';

const IS_ENCRYPTED = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';

const certificate = () =>
  generate([{ name: 'commonName', value: '127.0.0.1' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'basicConstraints', cA: true }],
  });

test('every sslmode connects where and as psql does', { timeout: 300_000 }, async () => {
  const cluster = await startCluster();
  const { environment } = cluster;
  const [{ data_directory: data }] = await sql(environment, 'show data_directory');
  const [own, other, folder] = [await certificate(), await certificate(), scratchFolder()];
  writeFileSync(join(folder, 'own'), own.cert);
  writeFileSync(join(folder, 'other'), other.cert);

  async function restartWith(files: Record<string, string>) {
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(join(data, name), content, { mode: 0o600 });
      chownSync(join(data, name), statSync(data).uid, statSync(data).gid);
    }
    await cluster.stop('fast');
    await cluster.start();
  }

  async function byGleaner(url: string) {
    const app = await openApp(readConfig({ ...environment, DATABASE_URL: url })).catch((error) => {
      expect(error.message).toContain('DATABASE_URL');
    });
    if (!app) return 'refused';
    const [{ ssl }] = await app.ctx.db.query<{ ssl: boolean }>(IS_ENCRYPTED).finally(() => app.close());
    return ssl ? 'TLS' : 'plain';
  }

  function byPsql(url: string) {
    const { stdout } = spawnSync('psql', [url, '-XAtc', IS_ENCRYPTED], { encoding: 'utf8' });
    return { t: 'TLS', f: 'plain' }[stdout.trim()] ?? 'refused';
  }

  async function expectOutcomes(outcomes: Record<string, string>, host = '127.0.0.1') {
    for (const [query, outcome] of Object.entries(outcomes)) {
      const url = `${environment.DATABASE_URL.replace('127.0.0.1', host)}?${query}`;
      expect([await byGleaner(url), byPsql(url)], query).toEqual([outcome, outcome]);
    }
  }

  await expectOutcomes({
    '': 'plain',
    'sslmode=allow': 'plain',
    'sslmode=prefer': 'plain',
    'sslmode=require': 'refused',
    'sslmode=required': 'refused',
  });

  await restartWith({
    'server.crt': own.cert,
    'server.key': own.private,
    'postgresql.auto.conf': 'ssl = on',
  });
  await expectOutcomes({
    '': 'TLS',
    'ssl=true': 'TLS',
    'sslmode=disable': 'plain',
    'sslmode=allow': 'plain',
    'sslmode=prefer': 'TLS',
    'sslmode=require&application_name=desk': 'TLS',
    'sslmode=verify-ca': 'refused',
    'sslmode=verify-full': 'refused',
    [`sslmode=prefer&sslrootcert=${folder}/other`]: 'plain',
    [`sslmode=require&sslrootcert=${folder}/other`]: 'refused',
    [`sslmode=require&sslrootcert=${folder}/none`]: 'TLS',
    [`sslmode=verify-ca&sslrootcert=${folder}/other`]: 'refused',
    [`sslmode=verify-full&sslrootcert=${folder}/none`]: 'refused',
    [`sslmode=verify-full&sslrootcert=${folder}/own`]: 'TLS',
  });
  await expectOutcomes(
    {
      [`sslmode=require&sslrootcert=${folder}/own`]: 'TLS',
      [`sslmode=verify-ca&sslrootcert=${folder}/own`]: 'TLS',
      [`sslmode=verify-full&sslrootcert=${folder}/own`]: 'refused',
    },
    'localhost',
  );

  // As a hosted database is set up.
  await restartWith({ 'pg_hba.conf': 'hostssl all all 127.0.0.1/32 scram-sha-256' });
  await expectOutcomes({ '': 'TLS', 'sslmode=disable': 'refused', 'sslmode=allow': 'TLS' });
  expect(await gleaner(['export'], { ...environment, PGSSLMODE: 'require' })).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(await gleaner(['export'], { ...environment, PGSSLMODE: 'verify-full' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/DATABASE_URL: self-signed certificate/),
  });
});
