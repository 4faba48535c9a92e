import type { Pool, PoolClient, QueryConfig } from 'pg';
import type { DataSource, EntityManager } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import type { Logger } from '../log.js';
import type { Client } from './client.js';
import { sqlState } from './errors.js';
import { supervise, type Supervisor } from './supervision.js';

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
  /** For a statement whose result other requests share, and which must not end with the one that started it. */
  readonly unsupervised: Database = this;
  private readonly statementNames = new Map<string, string>();
  private readonly supervisor: Supervisor | undefined;

  constructor(
    readonly dataSource: DataSource,
    log: Logger,
  ) {
    this.manager = dataSource.manager;
    this.pool = (dataSource.driver as PostgresDriver).master as Pool;
    this.pool.on('connect', (client) => {
      client.on('error', (err) => log.warn({ err }, 'A database connection broke.'));
    });
  }

  /** The same database, as one request sees it. */
  supervisedBy(supervisor: Supervisor): Database {
    return Object.assign(Object.create(this) as Database, { supervisor });
  }

  query<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.runAlone({ text, values });
  }

  prepared<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.runAlone({ text, values, name: this.nameOf(text) });
  }

  async transaction<Result>(work: (tx: Queryable) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        this.supervisor?.signal.throwIfAborted();
        return await this.dataSource.transaction(async (manager) => work(await this.within(manager)));
      } catch (error) {
        if (sqlState(error) !== DEADLOCK || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  private async within(manager: EntityManager): Promise<Queryable> {
    const client = (await manager.queryRunner?.connect()) as Client;
    return {
      manager,
      query: (text, values) => this.run(client, { text, values }),
      prepared: (text, values) => this.run(client, { text, values, name: this.nameOf(text) }),
    };
  }

  private runAlone<Row>(statement: QueryConfig): Promise<Row[]> {
    const { supervisor, pool } = this;
    const borrowAndRun = async (): Promise<Row[]> => {
      supervisor?.signal.throwIfAborted();
      const client = (await pool.connect()) as Client & PoolClient;
      try {
        const rows = await this.run<Row>(client, statement);
        client.release();
        return rows;
      } catch (error) {
        // The fault may be the connection's.
        client.release(true);
        throw error;
      }
    };
    return supervisor ? supervisor.inTurn(borrowAndRun) : borrowAndRun();
  }

  private async run<Row>(client: Client, statement: QueryConfig): Promise<Row[]> {
    const send = (): Promise<{ rows: Row[] }> => client.query(statement);
    const { rows } = await (this.supervisor ? supervise(this.supervisor, client, send) : send());
    return rows;
  }

  private nameOf(sql: string): string | undefined {
    if (!this.statementNames.has(sql) && this.statementNames.size < MAX_PREPARED_STATEMENTS) {
      this.statementNames.set(sql, `gleaner_${this.statementNames.size}`);
    }
    return this.statementNames.get(sql);
  }
}

/** Makes other transactions that ask for the same lock wait until this one ends, in any process. */
export async function takeLock(tx: Queryable, name: string): Promise<void> {
  await tx.prepared('select pg_advisory_xact_lock(hashtextextended($1, 0))', [name]);
}
