import type { EmitOptions, Event } from '../context.js';
import type { Queryable } from '../database/database.js';

/** Work that an event starts. It can run twice, even at once, so it must be safe to repeat. */
export interface Job<JobContext> {
  /** Stored with the queued rows: renaming a job orphans them. */
  name: string;
  event: string;
  run(ctx: JobContext, payload: unknown): Promise<unknown>;
}

export function on<JobContext, Payload>(
  event: Event<Payload>,
  name: string,
  run: (ctx: JobContext, payload: Payload) => Promise<unknown>,
): Job<JobContext> {
  return { name, event: event.name, run: (ctx, payload) => run(ctx, payload as Payload) };
}

export async function enqueue(
  tx: Queryable,
  jobNames: string[],
  payload: unknown,
  options: EmitOptions = {},
): Promise<void> {
  if (jobNames.length === 0) return;
  await tx.prepared(
    `select (graphile_worker.add_job(name, $2::json, run_at => $3::timestamptz, job_key => name || ':' || $4::text)).id
     from unnest($1::text[]) as name`,
    [jobNames, JSON.stringify(payload), options.runAt, options.key],
  );
}
