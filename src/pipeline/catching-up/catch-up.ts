import { listedFor, markSteps, type StepName } from '../../articles/index.js';
import {
  asSystem,
  finishTask,
  isId,
  Parameters,
  saveProgress,
  withLease,
  type Context,
} from '../../platform/index.js';
import { mayMention } from '../entities/affected-articles.js';
import { sweepSearchIndex } from '../indexing/sweep-index.js';
import { BATCH_SIZE, runPipeline } from '../run-pipeline.js';
import { findPass, passDue, type Pass, type Scope } from './passes.js';

/** Two batches, so that threads and database work side by side. */
const PAGE_SIZE = 2 * BATCH_SIZE;
const LOOKED_AT_PER_PAGE = 5000;
const PAUSE_MS = 10 * 60_000;

/** The index is made from the text alone, so a new analysis leaves it as it is. */
const AFTER_ANALYSIS: StepName[] = ['link copies', 'place in story'];

/** Does the next page of a pass and queues the one after. Returns the pass as it then stands, if it goes on. */
export function continuePass(caller: Context, { passId }: { passId: string }): Promise<Pass | undefined> {
  const ctx = asSystem(caller);
  return withLease(ctx, `pass ${passId}`, async () => {
    const pass = await findPass(ctx.db, passId);
    if (!pass) return undefined;
    const { step } = pass.scope;
    const { ids, belowId } = await nextPage(ctx, pass);
    // A transaction is repeated if it deadlocks with a writer that marks the same articles.
    await ctx.transaction((tx) =>
      markSteps(tx, ids, step === 'analyse' ? [step, ...AFTER_ANALYSIS] : [step]),
    );
    await runPipeline(ctx, ids);
    if (step === 'index' && !belowId) await sweepSearchIndex(ctx);
    await moveOn(ctx, pass, belowId, pass.done + ids.length);
    return findPass(ctx.db, passId);
  });
}

/** For a caller that waits: returns when the pass has ended, or has done `atLeast` articles. The queue does the rest. */
export async function awaitPass(
  ctx: Context,
  passId: string,
  { atLeast = Infinity, onProgress }: { atLeast?: number; onProgress?: (done: number) => void } = {},
): Promise<void> {
  for (;;) {
    ctx.stopping.throwIfAborted();
    const pass = await continuePass(ctx, { passId });
    if (!pass || pass.done >= atLeast) return;
    onProgress?.(pass.done);
  }
}

async function nextPage(ctx: Context, pass: Pass): Promise<{ ids: string[]; belowId: string | null }> {
  const parameters = new Parameters();
  const isBelow = pass.belowId ? `a.id < ${parameters.add(pass.belowId)}` : 'true';
  const [page] = await ctx.db.query<{ ids: string[]; lowestId: string | null }>(
    `select lowest.id as "lowestId", array(
       select a.id::text from articles a
       where ${isBelow} and a.id >= coalesce(lowest.id, 0) and ${await conditionOf(ctx, pass.scope, parameters)}
       order by a.id desc limit ${PAGE_SIZE}
     ) as ids
     from (select (
       select a.id from articles a where ${isBelow} order by a.id desc offset ${LOOKED_AT_PER_PAGE - 1} limit 1
     ) as id offset 0) lowest`,
    parameters.values,
  );
  const ids = page?.ids ?? [];
  return { ids, belowId: ids[PAGE_SIZE - 1] ?? page?.lowestId ?? null };
}

/** The SQL condition on `articles a`. */
export async function conditionOf(ctx: Context, scope: Scope, parameters: Parameters): Promise<string> {
  switch (scope.step) {
    case 'analyse':
      return listedFor(ctx.actor, scope.filter, parameters);
    case 'index':
      return `a.listed_at between ${parameters.add(scope.from ?? '-infinity')} and ${parameters.add(scope.to ?? 'infinity')}`;
    case 'categorise':
      return '(select true from category_corrections where article_id = a.id) is null';
    case 'annotate':
      return mayMention(ctx.db, scope.entryIds, parameters);
    default:
      return 'true';
  }
}

async function moveOn(
  ctx: Context,
  { id, scope, restarts, done: doneBefore }: Pass,
  belowId: string | null,
  done: number,
): Promise<void> {
  await ctx.transaction(async (tx) => {
    // Whoever has started it over has queued its first page too.
    const current = await tx.query('select from passes where id = $1 and restarts = $2 for update', [
      id,
      restarts,
    ]);
    if (current.length === 0) return;
    if (isId(id)) await saveProgress(tx, id, { done });
    if (!belowId) {
      await tx.query('delete from passes where id = $1', [id]);
      if (isId(id)) await finishTask(ctx, tx, id, { articles: done });
      return;
    }
    await tx.query('update passes set below_id = $2, done = $3 where id = $1', [id, belowId, done]);
    const pausesAfter = (scope.step === 'categorise' && scope.pausesAfter) || Infinity;
    const pauses = doneBefore < pausesAfter && done >= pausesAfter;
    const runAt = pauses ? new Date(ctx.now().getTime() + PAUSE_MS) : undefined;
    await tx.emit(passDue, { passId: id }, { key: id, runAt });
  });
}
