import type { Queryable } from './database.js';

/** Runs a statement whose rows have an `id`, and returns those. */
export async function selectIds(db: Queryable, sql: string, values: unknown[]): Promise<string[]> {
  const rows = await db.query<{ id: string }>(sql, values);
  return rows.map(({ id }) => id);
}
