import { onlyRow, type Queryable } from '../platform/index.js';
import { LIVE_POOLS } from '../platform/queue/recovery.js';

/** Of the whole installation, whichever process asks. */
export interface Workload {
  dueJobs: number;
  failingJobs: number;
  delaySeconds: number;
  workers: number;
  failingSources: number;
  pendingDeliveries: number;
}

export function readWorkload(db: Queryable): Promise<Workload> {
  return onlyRow(
    db,
    `select count(*) filter (where is_due)::int as "dueJobs",
       count(*) filter (where last_error is not null or (attempts >= max_attempts and locked_at is null))::int
         as "failingJobs",
       coalesce(extract(epoch from now() - min(run_at) filter (where is_due)), 0)::float as "delaySeconds",
       (select count(distinct worker_id)::int from ${LIVE_POOLS}) as workers,
       (select count(*)::int from sources where failures > 0 and not paused) as "failingSources",
       (select count(*)::int from deliveries where status = 'PENDING') as "pendingDeliveries"
     from graphile_worker.jobs,
       lateral (select run_at <= now() and locked_at is null and attempts < max_attempts) as job (is_due)`,
  );
}
