import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { openEmbeddedDatabase } from '../../src/platform/database/embedded/index.js';
import { clusterUrl, createDatabase, databaseUrl, hasDatabase, runSql } from '../harness/postgres.js';

/** Keeps whole stores by name, in one kind of database. */
export interface Shelf {
  kind: string;
  has(name: string): Promise<boolean>;
  /** Replaces any store of this name with an empty one, or with a copy. */
  create(name: string, from?: string): Promise<unknown>;
  rename(name: string, to: string): Promise<unknown>;
  /** The environment in which `gleaner` uses this store. */
  settings(name: string): NodeJS.ProcessEnv;
  connect<Result>(name: string, work: (db: pg.Client) => Promise<Result>): Promise<Result>;
}

async function withClient<Result>(
  config: pg.ClientConfig,
  work: (db: pg.Client) => Promise<Result>,
): Promise<Result> {
  const db = new pg.Client(config);
  await db.connect();
  return work(db).finally(() => db.end());
}

export function postgresShelf(folder: string): Shelf {
  return {
    kind: 'PostgreSQL',
    has: hasDatabase,
    create: createDatabase,
    rename: (name, to) => runSql(clusterUrl(), `alter database ${name} rename to ${to}`),
    settings: (name) => ({ DATABASE_URL: databaseUrl(name), GLEANER_DATA_DIR: join(folder, 'postgres') }),
    connect: (name, work) => withClient({ connectionString: databaseUrl(name) }, work),
  };
}

export function embeddedShelf(folder: string): Shelf {
  return {
    kind: 'embedded',
    has: async (name) => existsSync(join(folder, name)),
    async create(name, from) {
      rmSync(join(folder, name), { recursive: true, force: true });
      if (from) cpSync(join(folder, from), join(folder, name), { recursive: true });
      else mkdirSync(join(folder, name));
    },
    rename: async (name, to) => renameSync(join(folder, name), join(folder, to)),
    settings: (name) => ({ GLEANER_DATA_DIR: join(folder, name) }),
    async connect(name, work) {
      const embedded = await openEmbeddedDatabase(join(folder, name));
      return withClient(embedded.poolConfig, work).finally(() => embedded.close());
    },
  };
}
