// The queue goes by the database's clock.
import { CLOCK_TOLERANCE_MS } from '../clock.js';
import type { Queryable } from '../database/database.js';

const LATEST_SOUND_TIME = `now() + interval '${CLOCK_TOLERANCE_MS} ms'`;
/** How long Graphile Worker makes a job wait after a failure. */
const BACK_OFF = `exp(least(attempts, 10)) * interval '1 second'`;

/** Brings back the jobs, locks and heartbeats that the database dated while its clock was fast. Returns how many. */
export async function bringQueueBack(db: Queryable): Promise<number> {
  const workers = await db.prepared(
    `update workers set seen_at = now() where seen_at > ${LATEST_SOUND_TIME} returning id`,
  );
  const jobs = await db.prepared(
    `update graphile_worker._private_jobs set
       run_at = case when attempts > 0 then least(run_at, now())
         else run_at - greatest(updated_at - now(), '0') end,
       locked_at = case when locked_at > now() then now() else locked_at end,
       updated_at = least(updated_at, now())
     where greatest(updated_at, locked_at) > ${LATEST_SOUND_TIME}
       or attempts > 0 and run_at > ${LATEST_SOUND_TIME} + ${BACK_OFF}
     returning id`,
  );
  return workers.length + jobs.length;
}
