import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { runSql } from './postgres.js';
import { startServer, type GraphqlServer } from './server.js';

const ADMIN = { email: 'admin@example.org', password: 'benchmark only' };

export const SETTINGS = {
  GLEANER_ALLOW_HOSTS: '127.0.0.1',
  GLEANER_ADMIN_EMAIL: ADMIN.email,
  GLEANER_ADMIN_PASSWORD: ADMIN.password,
  GLEANER_SECRET_KEY: 'a key for the benchmark and nothing else',
  GLEANER_LOG_LEVEL: 'warn',
};

export interface Gleaner extends GraphqlServer {
  dataDir: string;
  adminToken: string;
  asAdmin<Data>(query: string, variables?: object): Promise<Data>;
}

/** Starts `gleaner serve` on this database, or with none on a new embedded one. */
export async function startGleaner(
  databaseUrl: string | undefined,
  settings: NodeJS.ProcessEnv = {},
  flags: string[] = [],
): Promise<Gleaner> {
  const dataDir = mkdtempSync(join(tmpdir(), 'gleaner-bench-'));
  const server = await startServer(['bin/gleaner.js', 'serve', ...flags], {
    DATABASE_URL: databaseUrl,
    PORT: '0',
    GLEANER_DATA_DIR: dataDir,
    ...SETTINGS,
    ...settings,
  });
  const { login } = await server.ask<{ login: { token: string } }>(
    'mutation ($email: String!, $password: String!) { login(email: $email, password: $password) { token } }',
    ADMIN,
  );
  return {
    ...server,
    dataDir,
    adminToken: login.token,
    asAdmin: (query, variables) => server.ask(query, variables, login.token),
    async stop() {
      await server.stop();
      rmSync(dataDir, { recursive: true });
    },
  };
}

/** Adds the feeds as public sources that only the benchmark runs, and returns their ids. */
export function addFeeds(gleaner: Gleaner, urls: string[]): Promise<string[]> {
  return pLimit(1).map(urls, async (url) => {
    const { addSource } = await gleaner.asAdmin<{ addSource: { id: string } }>(
      'mutation ($input: AddSourceInput!) { addSource(input: $input) { id } }',
      // Due on leap days.
      { input: { adapter: 'rss', url, public: true, schedule: '0 0 29 2 *' } },
    );
    return addSource.id;
  });
}

/** Runs each source, with analysis and indexing, and checks how many items it stored. */
export async function gatherAll(gleaner: Gleaner, sourceIds: string[], storedEach: number): Promise<void> {
  await pLimit(4).map(sourceIds, async (id) => {
    const { runSource: run } = await gleaner.asAdmin<{ runSource: { status: string; stored: number } }>(
      'mutation ($id: ID!) { runSource(id: $id) { status stored error } }',
      { id },
    );
    if (run.status !== 'SUCCEEDED' || run.stored !== storedEach) throw new Error(JSON.stringify(run));
  });
}

/** Waits until no job is due or running, and no article is in the pipeline. */
export async function queueDrained(databaseUrl: string): Promise<void> {
  const due =
    'select from graphile_worker.jobs where run_at <= now() union all select from stale_articles limit 1';
  while ((await runSql(databaseUrl, due)).length > 0) await sleep(500);
}
