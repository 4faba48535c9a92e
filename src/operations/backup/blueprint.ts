// What is Gleaner's in a database, and what a release's tables were like, is learnt by running migrations in a
// schema of their own. Only what the database's owner may do is used: no superuser is needed.
import type { QueryRunner } from 'typeorm';
import { countRows, type Context, type Queryable } from '../../platform/index.js';
import { listSequences, listTables, OWN_SCHEMA, quoted, type Table } from './catalogue.js';

export const SCRATCH_SCHEMA = 'gleaner_scratch';

/** What Gleaner's migrations make. Anything else in the schema is the operator's. */
export interface Blueprint {
  tables: Table[];
  unloggedTables: string[];
  indexes: string[];
  sequences: string[];
  /** The rows that each table begins with. */
  seededRows: Map<string, number>;
}

/** In the order in which they run: TypeORM takes a migration's time from the end of its name. */
export function knownMigrations(ctx: Context): string[] {
  return ctx.db.dataSource.migrations
    .map((migration) => migration.constructor.name)
    .sort((one, other) => one.slice(-13).localeCompare(other.slice(-13)));
}

export async function runMigrations(ctx: Context, tx: Queryable, names: string[]): Promise<void> {
  for (const name of names) {
    const migration = ctx.db.dataSource.migrations.find(({ constructor }) => constructor.name === name);
    await migration?.up(tx.manager.queryRunner as QueryRunner);
  }
}

/** During `work`, names mean what is in a new, empty schema. */
export async function inScratchSchema<Result>(tx: Queryable, work: () => Promise<Result>): Promise<Result> {
  const [usual] = await tx.query<{ path: string }>("select current_setting('search_path') as path");
  await tx.query(`create schema ${SCRATCH_SCHEMA}; set local search_path = ${SCRATCH_SCHEMA}`);
  const result = await work();
  await tx.query("select set_config('search_path', $1, true)", [usual?.path]);
  return result;
}

/** Runs the migrations in the current schema, which is empty, and says what they have made. */
export async function makeTables(ctx: Context, tx: Queryable, migrations: string[]): Promise<Blueprint> {
  await runMigrations(ctx, tx, migrations);
  async function namesOf(condition: string): Promise<string[]> {
    const rows = await tx.query<{ name: string }>(
      `select relname as name from pg_class where relnamespace = ${OWN_SCHEMA} and ${condition}`,
    );
    return rows.map(({ name }) => name);
  }
  const tables = await listTables(tx);
  const seededRows = new Map<string, number>();
  for (const { name } of tables) seededRows.set(name, await countRows(tx, `from ${quoted(name)}`));
  return {
    tables,
    unloggedTables: await namesOf("relkind = 'r' and relpersistence = 'u'"),
    indexes: await namesOf("relkind = 'i'"),
    sequences: (await listSequences(tx)).map(({ name }) => name),
    seededRows,
  };
}

/** This release's. It leaves nothing behind. */
export async function readBlueprint(ctx: Context, tx: Queryable): Promise<Blueprint> {
  await tx.query('savepoint blueprint');
  const blueprint = await inScratchSchema(tx, () => makeTables(ctx, tx, knownMigrations(ctx)));
  await tx.query('rollback to savepoint blueprint');
  return blueprint;
}
