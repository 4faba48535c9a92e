import type { Queryable } from './database.js';
import type { Identified } from './rows.js';
import { VersionedCache } from './versioned-cache.js';

/**
 * Rises with each change to a table that has the trigger `count_small_table_change()`. Select it beside rows that
 * point into such a table, and the copy in memory is checked at no extra cost.
 */
export const SMALL_TABLES_VERSION = '(select version from small_tables)';

/** A rarely changed table, held in memory by id. */
export class SmallTable<Row extends Identified> extends VersionedCache<ReadonlyMap<string, Row>> {
  constructor(readAll: (db: Queryable) => Promise<Row[]>) {
    super(SMALL_TABLES_VERSION, async (db) => new Map((await readAll(db)).map((row) => [row.id, row])));
  }
}
