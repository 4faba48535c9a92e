// What the queue does not get over by itself. It goes by the database's clock.
import { CLOCK_TOLERANCE_MS } from '../clock.js';
import type { Queryable } from '../database/database.js';
import { onlyRow } from '../database/rows.js';
import { IS_LIVE, isRecent } from '../leases.js';

const LATEST_SOUND_TIME = `now() + interval '${CLOCK_TOLERANCE_MS} ms'`;
/** How long Graphile Worker makes a job wait after a failure. */
const BACK_OFF = `exp(least(attempts, 10)) * interval '1 second'`;

/** SQL: the leases of the pools that live, whose names are `worker WORKER_ID POOL_ID`. */
export const LIVE_POOLS = `(
  select split_part(name, ' ', 2) as worker_id, split_part(name, ' ', 3) as pool_id,
    extract(epoch from holder_time - renewed_at)::float as clock_lead
  from leases where starts_with(name, 'worker ') and ${IS_LIVE}
) live_pools`;

/**
 * Frees the jobs of killed and broken pools, which the queue would hold for four hours.
 * A recent lock may be that of a new pool, which has yet to write its lease. The caller's own pools live even if
 * a stalled database has kept them from saying so.
 */
export async function freeAbandonedJobs(db: Queryable, ownPoolIds: string[]): Promise<void> {
  await db.prepared(
    `with lapsed as (delete from leases where not ${IS_LIVE})
     select graphile_worker.force_unlock_workers(array_agg(distinct locked_by)) from graphile_worker.jobs
     where locked_by is not null and not ${isRecent('locked_at')}
       and locked_by <> all($1) and locked_by not in (select pool_id from ${LIVE_POOLS})
     having count(*) > 0`,
    [ownPoolIds],
  );
}

/** Brings back the jobs that the database dated while its clock was fast. Returns how many. */
export async function bringQueueBack(db: Queryable): Promise<number> {
  const jobs = await db.prepared(
    `select graphile_worker.reschedule_jobs(array[id], run_at =>
       case when attempts > 0 then least(run_at, now()) else run_at - (updated_at - now()) end)
     from graphile_worker.jobs
     where locked_at is null
       and (updated_at > ${LATEST_SOUND_TIME} or attempts > 0 and run_at > ${LATEST_SOUND_TIME} + ${BACK_OFF})`,
  );
  return jobs.length;
}

/** How many seconds the clock of this process, and that of each running worker, is ahead of the database's. */
export async function readClockLeads(db: Queryable): Promise<{ own: number; workers: number[] }> {
  const { now, workers } = await onlyRow<{ now: Date; workers: number[] }>(
    db,
    `select clock_timestamp() as now, array(select clock_lead from ${LIVE_POOLS}) as workers`,
  );
  return { own: (Date.now() - now.getTime()) / 1000, workers };
}
