// Creating an embedded database takes seconds, and its process runs slowly until it has compiled PostgreSQL's code.
// So each is a copy of one template, and is lent out again and again until the worker ends.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { inject } from 'vitest';
import { openEmbeddedDatabase, type EmbeddedDatabase } from '../../src/platform/database/embedded/index.js';
import { packagePath } from '../../src/platform/package-path.js';

interface Host extends EmbeddedDatabase {
  folder: string;
}

export const DROP_EVERYTHING = `
  do $$ declare doomed text; begin
    for doomed in select nspname from pg_namespace where nspname !~ '^(pg_|information_schema)'
    loop execute format('drop schema %I cascade', doomed); end loop;
    create schema public;
  end $$`;

const HOST = packagePath('dist/src/platform/database/embedded/host.js');
/** Gleaner's own flags, and one that makes PostgreSQL a seventh faster where V8 checks each access to memory. */
const HOST_FLAGS = ['--stack-size=7000', '--expose-gc', '--no-wasm-bounds-checks'];

const idleHosts: Host[] = [];

/** One worker makes it, and the others wait. */
async function templateFolder() {
  const [draft, template] = ['template-draft', 'template'].map((name) => join(inject('scratchDir'), name));
  if (mkdirSync(draft, { recursive: true })) {
    await (await openEmbeddedDatabase(draft)).close();
    // No copy has to outlast a power cut.
    appendFileSync(
      join(draft, 'database/cluster/postgresql.auto.conf'),
      'fsync = off\nfull_page_writes = off\n',
    );
    renameSync(join(draft, 'database'), template);
  }
  while (!existsSync(template)) await sleep(50);
  return template;
}

async function startHost(): Promise<Host> {
  const dataDir = mkdtempSync(join(inject('scratchDir'), 'host-'));
  const folder = join(dataDir, 'database');
  cpSync(await templateFolder(), folder, { recursive: true });
  await once(
    fork(HOST, [folder], { execArgv: HOST_FLAGS, stdio: ['ignore', 'ignore', 'ignore', 'ipc'], env: {} }),
    'message',
  );
  return { ...(await openEmbeddedDatabase(dataDir)), folder };
}

/** A running embedded database with no tables. */
export async function borrowHost() {
  const host = idleHosts.pop() ?? (await startHost());
  const client = new pg.Client(host.poolConfig);
  await client.connect();
  await client.query(DROP_EVERYTHING).finally(() => client.end());
  return { folder: host.folder, giveBack: () => void idleHosts.push(host) };
}
