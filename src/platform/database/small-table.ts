import type { Context } from '../context.js';
import type { Queryable } from './database.js';
import type { Identified } from './rows.js';

/** Select this beside rows that point into a small table, and the copy in memory is checked at no extra cost. */
export const SMALL_TABLES_VERSION = '(select version from small_tables)';

type RowsById<Row> = ReadonlyMap<string, Row>;

interface Copy<Row> {
  version: number;
  rows: RowsById<Row> | Promise<RowsById<Row>>;
}

/**
 * A rarely changed table, held in memory. A trigger on the table calls `count_small_table_change()`,
 * so a change made by any process shows in the next read.
 */
export class SmallTable<Row extends Identified> {
  private readonly emptyCopy = (): Copy<Row> => ({ version: -1, rows: new Map() });

  constructor(private readonly readAll: (db: Queryable) => Promise<Row[]>) {}

  /**
   * Passes the rows, no older than `version`, to `use`; without a version it asks the database.
   * The answer is not a promise when the copy is current, which keeps long lists cheap.
   */
  read<Result>(
    ctx: Context,
    version: number | undefined,
    use: (rows: RowsById<Row>) => Result,
  ): Result | Promise<Result> {
    if (version === undefined) return currentVersion(ctx.db).then((current) => this.read(ctx, current, use));
    const copy = ctx.shared(this.emptyCopy);
    if (copy.version < version) {
      copy.version = version;
      copy.rows = this.reload(ctx, copy, version);
    }
    return copy.rows instanceof Promise ? copy.rows.then(use) : use(copy.rows);
  }

  private async reload(ctx: Context, copy: Copy<Row>, version: number): Promise<RowsById<Row>> {
    try {
      const rows = new Map((await this.readAll(ctx.db.unsupervised)).map((row) => [row.id, row]));
      if (copy.version === version) copy.rows = rows;
      return rows;
    } catch (error) {
      copy.version = -1;
      throw error;
    }
  }
}

async function currentVersion(db: Queryable): Promise<number> {
  const [row] = await db.prepared<{ version: number }>(`select ${SMALL_TABLES_VERSION} as version`);
  return row?.version ?? 0;
}
