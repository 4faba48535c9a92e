import { In, type EntitySchema, type FindOptionsWhere } from 'typeorm';
import { isId } from '../input.js';
import { notFound } from '../refusal.js';
import type { Queryable } from './database.js';

export interface Identified {
  id: string;
}

/** The row, or a NOT_FOUND refusal. With `lock`, other writers wait until the transaction ends. */
export async function requireRow<Row extends Identified>(
  db: Queryable,
  entity: EntitySchema<Row>,
  id: string,
  options: { lock?: boolean } = {},
): Promise<Row> {
  const where = { id } as FindOptionsWhere<Row>;
  const lock = options.lock ? ({ mode: 'for_no_key_update' } as const) : undefined;
  const row = isId(id) ? await db.manager.findOne(entity, { where, lock }) : null;
  if (!row) throw notFound(inWords(entity.options.name), id);
  return row;
}

/** One row or null for each id, in the ids' order. */
export async function findRows<Row extends Identified>(
  db: Queryable,
  entity: EntitySchema<Row>,
  ids: readonly string[],
): Promise<(Row | null)[]> {
  const rows = await db.manager.findBy(entity, { id: In(ids.filter(isId)) } as FindOptionsWhere<Row>);
  return inOrderOf(ids, rows);
}

export function inOrderOf<Row extends Identified>(ids: readonly string[], rows: Row[]): (Row | null)[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id) ?? null);
}

/** The rows that belong to each key, in the keys' order. */
export function groupedBy<Row>(keys: readonly string[], rows: Row[], keyOf: (row: Row) => string): Row[][] {
  const groups = new Map<string, Row[]>(keys.map((key) => [key, []]));
  for (const row of rows) groups.get(keyOf(row))?.push(row);
  return keys.map((key) => groups.get(key) ?? []);
}

/** For a statement that always gives one row, such as an aggregate. */
export async function onlyRow<Row>(db: Queryable, sql: string, values?: unknown[]): Promise<Row> {
  const [row] = await db.query<Row>(sql, values);
  return row as Row;
}

/** `from` is the rest of the statement, beginning with that word. */
export async function countRows(db: Queryable, from: string, values?: unknown[]): Promise<number> {
  const { count } = await onlyRow<{ count: number }>(db, `select count(*)::int ${from}`, values);
  return count;
}

function inWords(entityName: string): string {
  return entityName.replace(/(?<=.)(?=[A-Z])/g, ' ').toLowerCase();
}
