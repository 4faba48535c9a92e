import pg, { type PoolConfig } from 'pg';
import { DataSource, type EntitySchema, type MigrationInterface } from 'typeorm';
import type { Config } from '../config.js';
import { messageOf } from '../refusal.js';
import { Client } from './client.js';
import { openEmbeddedDatabase } from './embedded/index.js';
import { PostgresNaming } from './naming.js';
import { negotiateSsl } from './ssl-mode.js';

export interface DatabaseLayout {
  entities: EntitySchema[];
  migrations: (new () => MigrationInterface)[];
}

/** Where `pg` connects: the server in `DATABASE_URL`, or the embedded database, kept running until `close`. */
export interface DatabaseAddress {
  poolConfig: PoolConfig;
  close(): Promise<void>;
}

// A machine that vanishes closes no connection, and a statement would wait for it for ever.
const KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

// Otherwise `pg` writes local time, and rounds the odd offsets of old dates to whole minutes.
pg.defaults.parseInputDatesAsUTC = true;

export async function locateDatabase(config: Config): Promise<DatabaseAddress> {
  if (!config.databaseUrl) {
    return openEmbeddedDatabase(config.dataDir).catch((cause: unknown) => {
      throw new Error(`GLEANER_DATA_DIR: ${messageOf(cause)}`, {
        cause,
      });
    });
  }
  const options = { connectionTimeoutMillis: 30_000, ...KEEP_ALIVE };
  const poolConfig = await negotiateSsl(config.databaseUrl, options).catch((cause: unknown) => {
    throw new Error(`Cannot connect to the database in DATABASE_URL: ${messageOf(cause)}`, { cause });
  });
  return { poolConfig, close: () => Promise.resolve() };
}

export function createDataSource(address: DatabaseAddress, layout: DatabaseLayout): DataSource {
  return new DataSource({
    type: 'postgres',
    driver: pg,
    extra: { ...address.poolConfig, Client },
    poolSize: 12,
    applicationName: 'gleaner',
    installExtensions: false,
    namingStrategy: new PostgresNaming(),
    ...layout,
  });
}
