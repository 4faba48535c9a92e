import type { Pool, PoolClient } from 'pg';
import type { DataSource, EntityManager } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import type { Logger } from '../log.js';
import { sqlState } from './errors.js';

export interface Queryable {
  /** TypeORM, for simple rows. */
  manager: EntityManager;
  query<Row>(sql: string, values?: unknown[]): Promise<Row[]>;
  /** Like `query`, but each connection parses and plans the statement once. For hot paths. */
  prepared<Row>(sql: string, values?: unknown[]): Promise<Row[]>;
}

// Clients choose the columns of some statements, and each name holds memory in every connection.
const MAX_PREPARED_STATEMENTS = 400;
const DEADLOCK = '40P01';
const MAX_ATTEMPTS = 4;

export class Database implements Queryable {
  readonly manager: EntityManager;
  readonly pool: Pool;
  private readonly statementNames = new Map<string, string>();

  constructor(
    readonly dataSource: DataSource,
    log: Logger,
  ) {
    this.manager = dataSource.manager;
    this.pool = (dataSource.driver as PostgresDriver).master as Pool;
    // A connection that breaks while it is lent out emits an error, which would end the process if nobody listened.
    this.pool.on('connect', (client) => {
      client.on('error', (err) => log.warn({ err }, 'A database connection broke.'));
    });
  }

  query<Row>(sql: string, values?: unknown[]): Promise<Row[]> {
    return run(this.pool, sql, values);
  }

  prepared<Row>(sql: string, values?: unknown[]): Promise<Row[]> {
    return run(this.pool, sql, values, this.nameOf(sql));
  }

  async transaction<Result>(work: (tx: Queryable) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.dataSource.transaction(async (manager) => work(await this.within(manager)));
      } catch (error) {
        if (sqlState(error) !== DEADLOCK || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  private async within(manager: EntityManager): Promise<Queryable> {
    const client = (await manager.queryRunner?.connect()) as PoolClient;
    return {
      manager,
      query: (sql, values) => run(client, sql, values),
      prepared: (sql, values) => run(client, sql, values, this.nameOf(sql)),
    };
  }

  private nameOf(sql: string): string | undefined {
    if (!this.statementNames.has(sql) && this.statementNames.size < MAX_PREPARED_STATEMENTS) {
      this.statementNames.set(sql, `gleaner_${this.statementNames.size}`);
    }
    return this.statementNames.get(sql);
  }
}

async function run<Row>(
  client: Pool | PoolClient,
  text: string,
  values?: unknown[],
  name?: string,
): Promise<Row[]> {
  const result = await client.query({ text, values, name });
  return result.rows as Row[];
}

/** Makes other transactions that ask for the same lock wait until this one ends, in any process. */
export async function takeLock(tx: Queryable, name: string): Promise<void> {
  await tx.prepared('select pg_advisory_xact_lock(hashtextextended($1, 0))', [name]);
}
