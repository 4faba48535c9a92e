import type { Emission, Event, Transaction } from '../context.js';
import type { Queryable } from '../database/database.js';
import { inGroups } from './in-groups.js';

/** Work that an event starts. It can run twice, even at once, so it must be safe to repeat. */
export interface Job<JobContext> {
  /** Stored with the queued rows: renaming a job orphans them. */
  name: string;
  event: string;
  /** It waits for other people's servers. When those are slow, the worker makes room for other jobs. */
  callsOut?: boolean;
  run(ctx: JobContext, payload: unknown): Promise<unknown>;
  /** `run`, for one worker of the queue. */
  forWorker(newContext: () => JobContext): (payload: unknown) => Promise<unknown>;
}

/** With `merge`, a worker runs the jobs that it holds at one time as one. */
export function on<JobContext, Payload>(
  event: Event<Payload>,
  name: string,
  run: (ctx: JobContext, payload: Payload) => Promise<unknown>,
  { merge, callsOut }: { merge?: (payloads: Payload[]) => Payload; callsOut?: boolean } = {},
): Job<JobContext> {
  const running = new Map<string, Promise<unknown>>();

  // The queue often starts a job that `runJobsNow` is already running. Going second, it finds nothing left to do.
  async function runInTurn(
    start: (payload: Payload) => Promise<unknown>,
    payload: unknown,
  ): Promise<unknown> {
    const key = JSON.stringify(payload);
    const turn = Promise.allSettled([running.get(key)]).then(() => start(payload as Payload));
    running.set(key, turn);
    try {
      return await turn;
    } finally {
      if (running.get(key) === turn) running.delete(key);
    }
  }

  return {
    name,
    event: event.name,
    callsOut,
    run: (ctx, payload) => runInTurn((given) => run(ctx, given), payload),
    forWorker(newContext) {
      const runAlone = (payload: Payload): Promise<unknown> => run(newContext(), payload);
      const start = merge ? inGroups(runAlone, merge) : runAlone;
      return (payload) => runInTurn(start, payload);
    },
  };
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
       select (name, payload::json, null, run_at, null, name || ':' || key, null, null)::graphile_worker.job_spec
       from unnest($2::text[], $3::timestamptz[], $4::text[]) as emitted (payload, run_at, key), unnest($1::text[]) as name
     ))`,
    [
      jobNames,
      emissions.map(({ payload }) => JSON.stringify(payload)),
      emissions.map(({ runAt }) => runAt),
      emissions.map(({ key }) => key),
    ],
  );
}
