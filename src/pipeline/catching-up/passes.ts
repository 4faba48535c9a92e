// A pass makes stored articles stale page by page, newest first, so starting one costs the same in any store.
// Its position is in the database: a restart loses nothing, and any process can carry it on.
import type { ArticleFilter, StepName } from '../../articles/index.js';
import { defineEvent, type Context, type Queryable, type Transaction } from '../../platform/index.js';

/** The step that a pass repeats, and which articles need it. Dates come back as text, which the database reads as well. */
export type Scope =
  | { step: 'analyse'; filter: ArticleFilter }
  | { step: 'index'; from?: Date | null; to?: Date | null }
  | { step: 'categorise'; pausesAfter?: number }
  | { step: 'annotate'; entryIds: string[] | null }
  | { step: Exclude<StepName, 'analyse' | 'index' | 'categorise' | 'annotate'> };

export interface Pass {
  /** The id of the task that shows its progress, or else its step. */
  id: string;
  scope: Scope;
  /** Articles below this id are still to be done. Null: all of them. */
  belowId: string | null;
  done: number;
  restarts: number;
}

export const passDue = defineEvent<{ passId: string }>('pass due');

/** A pass of the same id starts over. */
export async function startPass(tx: Transaction, scope: Scope, id: string = scope.step): Promise<void> {
  await tx.query(
    `insert into passes as p (id, scope) values ($1, $2)
     on conflict (id) do update set scope = excluded.scope, below_id = null, done = 0, restarts = p.restarts + 1`,
    [id, JSON.stringify(scope)],
  );
  await tx.emit(passDue, { passId: id }, { key: id });
}

export async function findPass(db: Queryable, id: string): Promise<Pass | undefined> {
  const [pass] = await db.query<Pass>(
    'select id, scope, below_id as "belowId", done, restarts from passes where id = $1',
    [id],
  );
  return pass;
}

/** For a worker that starts. A pass that an upgrade has brought has no job yet. */
export async function resumePasses(ctx: Context): Promise<void> {
  const passes = await ctx.db.query<{ id: string }>('select id from passes');
  await ctx.transaction((tx) =>
    tx.emitEach(
      passDue,
      passes.map(({ id }) => ({ payload: { passId: id }, key: id })),
    ),
  );
}
