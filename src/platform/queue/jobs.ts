import type { Context, Emission, Event, Transaction } from '../context.js';
import type { Queryable } from '../database/database.js';
import { FLAGS_OF_JOB } from './flags.js';

const DAYS_TO_KEEP_GIVEN_UP = 30;

/** Work that an event starts. It can run twice, even at once, so it must be safe to repeat. */
export interface Job<JobContext> {
  /** Stored with the queued rows: renaming a job orphans them. */
  name: string;
  event: string;
  /** It waits for other people's servers. When those are slow, the worker makes room for other jobs. */
  callsOut?: boolean;
  run(ctx: JobContext, payload: unknown): Promise<unknown>;
}

export function on<JobContext, Payload>(
  event: Event<Payload>,
  name: string,
  run: (ctx: JobContext, payload: Payload) => Promise<unknown>,
  { callsOut = false } = {},
): Job<JobContext> {
  return { name, event: event.name, callsOut, run: (ctx, payload) => run(ctx, payload as Payload) };
}

/** A brief write that belongs to the transaction which emits the event, and so happens exactly once. */
export interface Reaction {
  event: string;
  run(tx: Transaction, payload: unknown): Promise<void>;
}

export function within<Payload>(
  event: Event<Payload>,
  run: (tx: Transaction, payload: NoInfer<Payload>) => Promise<void>,
): Reaction {
  return { event: event.name, run: (tx, payload) => run(tx, payload as Payload) };
}

export async function enqueue(
  tx: Queryable,
  jobNames: string[],
  emissions: Emission<unknown>[],
): Promise<void> {
  if (jobNames.length === 0) return;
  await tx.prepared(
    `select count(*) from graphile_worker.add_jobs(array(
       -- identifier, payload, queue_name, run_at, max_attempts, job_key, priority, flags
       select (name, payload::json, null, now() + delay_ms * interval '1 ms', null, job_key, null, ${FLAGS_OF_JOB})
         ::graphile_worker.job_spec
       from unnest($2::text[], $3::float8[], $4::text[], $5::boolean[])
           as emitted (payload, delay_ms, key, unless_under_way),
         unnest($1::text[]) as name,
         lateral (select name || ':' || key) as keyed (job_key)
       where unless_under_way is not true or (
         select locked_at is not null or (attempts < max_attempts and run_at <= now())
         from graphile_worker.jobs queued where queued.key = job_key
       ) is not true
     ))`,
    [
      jobNames,
      emissions.map(({ payload }) => JSON.stringify(payload)),
      // The queue goes by the database's clock, which may differ from this one.
      emissions.map(({ runAt }) => runAt && runAt.getTime() - Date.now()),
      emissions.map(({ key }) => key),
      emissions.map(({ unlessUnderWay }) => unlessUnderWay),
    ],
  );
}

/**
 * The queue never deletes a job that it has given up. That includes one which a later job took the key from while it
 * ran, and which then failed or was cut off: the later job does its work, so it is no failure and goes at once.
 */
export async function forgetGivenUpJobs({ db }: Context): Promise<void> {
  await db.prepared(
    `select count(*) from graphile_worker.complete_jobs(array(
       select id from graphile_worker.jobs
       where attempts >= max_attempts and locked_at is null
         and ((flags ? 'keyed' and key is null) or run_at < now() - make_interval(days => $1))
     ))`,
    [DAYS_TO_KEEP_GIVEN_UP],
  );
}
