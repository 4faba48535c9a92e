import type { Context } from '../context.js';
import type { Queryable } from './database.js';

/**
 * Rises with each change to a table that has the trigger `count_small_table_change()`. Select it beside rows that
 * point into such a table, and the copy in memory is checked at no extra cost.
 */
export const SMALL_TABLES_VERSION = '(select version from small_tables)';

/** A number must only ever rise, so that a later one will do for an earlier. A string must be equal. */
type Version = number | string;

interface Copy<Value> {
  version?: Version;
  value?: Value;
  building?: Promise<Value>;
}

/**
 * A value built from the database, and kept in this process until its version changes. The version is read from the
 * database too, so a change made by any process shows in the next read. Those who ask together share one build.
 */
export class VersionedCache<Value> {
  private readonly emptyCopy = (): Copy<Value> => ({});

  constructor(
    /** An SQL expression. */
    private readonly versionSql: string,
    private readonly build: (db: Queryable, previous: Value | undefined) => Promise<Value>,
  ) {}

  /** The value, no older than `version`. Pass that if another statement has selected it already. */
  async get(ctx: Context, version?: Version): Promise<Value> {
    return this.read(ctx, version, (value) => value);
  }

  /** Like `get`, but the answer is not a promise when the copy is current, which keeps long lists cheap. */
  read<Result>(
    ctx: Context,
    version: Version | undefined,
    use: (value: Value) => Result,
  ): Result | Promise<Result> {
    if (version === undefined) {
      return this.readVersion(ctx.db).then((current) => this.read(ctx, current, use));
    }
    const copy = ctx.shared(this.emptyCopy);
    const isCurrent =
      typeof version === 'number' ? Number(copy.version) >= version : copy.version === version;
    if (!isCurrent) this.rebuild(ctx, copy, version);
    return copy.building ? copy.building.then(use) : use(copy.value as Value);
  }

  private async readVersion(db: Queryable): Promise<Version> {
    const [row] = await db.prepared<{ version: Version | null }>(`select ${this.versionSql} as version`);
    return row?.version ?? '';
  }

  private rebuild(ctx: Context, copy: Copy<Value>, version: Version): void {
    // Other requests wait for the build, so it must not end with this one.
    const building = this.build(ctx.db.unsupervised, copy.value);
    Object.assign(copy, { version, building });
    const settle = (outcome: Copy<Value>): void => {
      if (copy.building === building) Object.assign(copy, outcome, { building: undefined });
    };
    building.then(
      (value) => settle({ value }),
      () => settle({ version: undefined }),
    );
  }
}
