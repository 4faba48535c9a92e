// A backup's rows fit the tables of its own release, so those are made afresh by its migrations.
// Only what the tables' owner may do is used: no superuser is needed.
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { countRows, type Context, type Queryable } from '../../platform/index.js';
import { listMigrations, listTables, listSequences, OWN_SCHEMA, quoted, type Table } from './catalogue.js';

/** What Gleaner's migrations make. Anything else in the schema is somebody else's. */
export interface Blueprint {
  /** The rows that each table begins with. */
  seededRows: Map<string, number>;
  dropStatements: string[];
}

export function migrationsByName(ctx: Context): Map<string, MigrationInterface> {
  return new Map(ctx.db.dataSource.migrations.map((migration) => [migration.constructor.name, migration]));
}

async function runMigrations(ctx: Context, tx: Queryable, names: string[]): Promise<void> {
  const known = migrationsByName(ctx);
  for (const name of names) await known.get(name)?.up(tx.manager.queryRunner as QueryRunner);
}

/** Runs the migrations in an empty schema, looks at the result, and takes it all back. */
export async function readBlueprint(ctx: Context, tx: Queryable): Promise<Blueprint> {
  const migrations = await listMigrations(tx);
  await tx.query(
    'savepoint blueprint; create schema gleaner_blueprint; set local search_path = gleaner_blueprint',
  );
  await runMigrations(ctx, tx, migrations);
  const seededRows = new Map<string, number>();
  for (const { name } of await listTables(tx)) {
    seededRows.set(name, await countRows(tx, `from ${quoted(name)}`));
  }
  const dropStatements = await statements(
    tx,
    `select format('drop %s if exists %s cascade', kind, name) as sql from (
       select 1, case relkind when 'v' then 'view' when 'm' then 'materialized view' when 'S' then 'sequence'
         when 'c' then 'type' else 'table' end, oid::regclass::text
       from pg_class where relnamespace = ${OWN_SCHEMA} and relkind in ('r', 'p', 'v', 'm', 'S', 'c')
       union all select 2, 'routine', oid::regprocedure::text from pg_proc where pronamespace = ${OWN_SCHEMA}
       union all select 3, 'type', oid::regtype::text from pg_type
       where typnamespace = ${OWN_SCHEMA} and typtype in ('e', 'd')
     ) as object (turn, kind, name) order by turn, kind = 'sequence'`,
  );
  await tx.query('rollback to savepoint blueprint');
  return { seededRows, dropStatements };
}

export interface MadeTables {
  tables: Table[];
  sequences: string[];
}

/** Runs and records the migrations, and says what they have made. */
export async function makeTables(ctx: Context, tx: Queryable, migrations: string[]): Promise<MadeTables> {
  const there = new Set([...(await listTables(tx)), ...(await listSequences(tx))].map(({ name }) => name));
  const isNew = ({ name }: { name: string }): boolean => !there.has(name);
  await runMigrations(ctx, tx, migrations);
  await tx.query('delete from migrations');
  // TypeORM takes a migration's time from the end of its name.
  await tx.query(
    'insert into migrations (timestamp, name) select right(name, 13)::bigint, name from unnest($1::text[]) as name',
    [migrations],
  );
  return {
    tables: (await listTables(tx)).filter(isNew),
    sequences: (await listSequences(tx)).filter(isNew).map(({ name }) => name),
  };
}

/**
 * Empties the tables and takes off their triggers, foreign keys and plain indexes, so that rows load as they are,
 * quickly and in any order. Returns the function that puts those back, which checks every reference.
 */
export async function openForLoading(tx: Queryable, names: string[]): Promise<() => Promise<void>> {
  const tables = names.map((name) => quoted(name));
  const steps = await tx.query<{ remove: string; putBack: string }>(
    `select 1 as turn, format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
       format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as "putBack"
     from pg_constraint where contype = 'f' and conrelid = any($1::regclass[])
     union all
     select 2, format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
     from pg_index where indrelid = any($1::regclass[]) and not indisunique and not indisexclusion
     union all
     select 3, format('alter table %s disable trigger user', name), format('alter table %s enable trigger user', name)
     from unnest($1::regclass[]) as name
     order by turn`,
    [tables],
  );
  await runAll(tx, [...steps.map(({ remove }) => remove), ...tables.map((name) => `delete from ${name}`)]);
  return () => runAll(tx, [...steps.map(({ putBack }) => putBack).reverse(), `analyze ${tables.join()}`]);
}

export async function runAll(tx: Queryable, sql: string[]): Promise<void> {
  await tx.query(sql.join(';\n'));
}

async function statements(tx: Queryable, query: string): Promise<string[]> {
  return (await tx.query<{ sql: string }>(query)).map(({ sql }) => sql);
}
