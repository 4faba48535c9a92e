import { defineEvent, nextRunOf, type Context } from '../../platform/index.js';
import { findRunnableSource, gather, ignoreDeletedSource } from './run-source.js';
import type { GatheringContext } from '../services.js';

export const sourceDue = defineEvent<{ sourceId: string }>('source due');

const CLAIMED_AT_ONCE = 200;
const DUE = 'from sources where not paused and next_run_at <= $1';

/** Moves each due source on to its next time and queues its run in one transaction, so no two servers both do. */
export async function queueDueSources(ctx: Context): Promise<void> {
  const now = ctx.now();
  // Most seconds nothing is due, and that needs no transaction.
  if ((await ctx.db.prepared(`select ${DUE} limit 1`, [now])).length === 0) return;
  await ctx.transaction(async (tx) => {
    const due = await tx.prepared<{ id: string; schedule: string }>(
      `select id, schedule ${DUE} order by next_run_at limit ${CLAIMED_AT_ONCE} for no key update skip locked`,
      [now],
    );
    const schedules = new Set(due.map((source) => source.schedule));
    const nextRuns = new Map([...schedules].map((schedule) => [schedule, nextRunOf(schedule)]));
    await tx.prepared(
      `update sources set next_run_at = due.next_run_at
       from unnest($1::bigint[], $2::timestamptz[]) as due(id, next_run_at) where sources.id = due.id`,
      [due.map((source) => source.id), due.map((source) => nextRuns.get(source.schedule))],
    );
    // A source that is slower than its schedule would otherwise come to hold every worker.
    await tx.emitEach(
      sourceDue,
      due.map(({ id }) => ({ payload: { sourceId: id }, key: id, unlessUnderWay: true })),
    );
  });
}

export async function gatherDueSource(
  ctx: GatheringContext,
  { sourceId }: { sourceId: string },
): Promise<void> {
  const source = await findRunnableSource(ctx, sourceId);
  if (source && !source.paused) await gather(ctx, source).catch(ignoreDeletedSource);
}
