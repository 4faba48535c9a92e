// What the database holds is read from PostgreSQL's catalogue, so a new table needs no line here.
import pg from 'pg';
import type { Queryable } from '../../platform/index.js';

export interface Column {
  name: string;
  /** As SQL writes it, such as `bigint[]`. */
  type: string;
}

export interface Table {
  name: string;
  /** Without the generated ones. */
  columns: Column[];
}

export const quoted = pg.escapeIdentifier;

/** The schema that migrations write to. */
export const OWN_SCHEMA = '(select oid from pg_namespace where nspname = current_schema())';

const NOT_OF_AN_EXTENSION = `not exists (
  select from pg_depend where classid = 'pg_class'::regclass and objid = t.oid and deptype = 'e')`;

/** Unlogged tables are scratch, and are left out. So is TypeORM's record of migrations. */
export function listTables(db: Queryable): Promise<Table[]> {
  return db.query(
    `select t.relname as name,
       json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
     from pg_class t
     join pg_attribute on attrelid = t.oid and attnum > 0 and not attisdropped and attgenerated = ''
     where t.relnamespace = ${OWN_SCHEMA} and t.relkind = 'r' and t.relpersistence = 'p'
       and t.relname <> 'migrations' and ${NOT_OF_AN_EXTENSION}
     group by t.relname order by t.relname`,
  );
}

/** `last` is null until the first number has been taken. */
export function listSequences(db: Queryable): Promise<{ name: string; last: string | null }[]> {
  return db.query(
    'select sequencename as name, last_value as last from pg_sequences where schemaname = current_schema()',
  );
}

export async function lockTables(
  tx: Queryable,
  tables: Table[],
  mode: 'access share' | 'access exclusive',
): Promise<void> {
  await tx.query(`lock table ${tables.map(({ name }) => quoted(name)).join()} in ${mode} mode`);
}

export async function runAll(tx: Queryable, sql: string[]): Promise<void> {
  await tx.query(sql.join(';\n'));
}

/** In the order in which they ran. */
export async function listMigrations(db: Queryable): Promise<string[]> {
  const rows = await db.query<{ name: string }>('select name from migrations order by id');
  return rows.map(({ name }) => name);
}

/** Values travel as text. This makes the text exact and the same on every server, until the transaction ends. */
export async function prepareSession(tx: Queryable): Promise<void> {
  await tx.query(`
    set local datestyle = 'ISO, YMD';
    set local intervalstyle = postgres;
    set local timezone = 'UTC';
    set local extra_float_digits = 3;
    set local bytea_output = hex;
    set local statement_timeout = 0;
    set local idle_in_transaction_session_timeout = 0;
    set local jit = off`);
}
