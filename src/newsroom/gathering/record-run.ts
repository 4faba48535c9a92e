import { defineEvent, nextRunOf, notFound, type Context } from '../../platform/index.js';
import type { SettingsColumns } from './settings.js';
import type { SourceRun } from './source-run.entity.js';
import type { Source } from './source.entity.js';
import type { Tally } from './storing/tally.js';
import type { Failure } from './visit-source.js';

export const sourceFailing = defineEvent<{ sourceId: string }>('source failing');
export const sourceRecovered = defineEvent<{ sourceId: string }>('source recovered');

const RUNS_KEPT = 100;
const FAILURES_BEFORE_ALERT = 3;
const HOUR_MS = 3_600_000;
const MAX_BACK_OFF_MS = 6 * HOUR_MS;
const WAIT_WHEN_GONE_MS = 24 * HOUR_MS;

export type RunnableSource = SettingsColumns &
  Pick<
    Source,
    | 'id'
    | 'adapter'
    | 'isNamed'
    | 'proxyId'
    | 'rules'
    | 'revision'
    | 'schedule'
    | 'retryAt'
    | 'failingSince'
    | 'alerted'
  >;

export interface Attempt {
  source: RunnableSource;
  startedAt: Date;
  tally: Tally;
}

/** Changes the source, adds the run and drops the oldest one, in one statement. `$1` to `$12` are taken. */
async function record(
  ctx: Context,
  { source, startedAt, tally }: Attempt,
  failure: Failure | null,
  change: { sql: string; values: unknown[] },
): Promise<{ run: SourceRun; failures: number }> {
  const { found, updated, unchanged, repeated, rejected, storedIds, skipped } = tally;
  const finishedAt = ctx.now();
  const error = failure?.message ?? null;
  const fault = failure?.fault ?? null;
  const [row] = await ctx.db.prepared<{ id: string; number: number; failures: number }>(
    `with source as (
       update sources set run_count = run_count + 1, last_run_at = $3 ${change.sql}
       where id = $1 returning id, run_count, failures
     ), dropped as (
       delete from source_runs where source_id = $1 and number = (select run_count - ${RUNS_KEPT} from source)
     )
     insert into source_runs (source_id, number, started_at, finished_at, error, fault, found, updated, unchanged,
       repeated, rejected, stored_ids, skipped)
     select id, run_count, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12 from source
     returning id, number, (select failures from source)`,
    [
      ...[source.id, startedAt, finishedAt, error, fault],
      ...[found, updated, unchanged, repeated, rejected, storedIds, JSON.stringify(skipped)],
      ...change.values,
    ],
  );
  if (!row) throw notFound('source', source.id);
  const { failures, ...identity } = row;
  const counts = { found, updated, unchanged, repeated, rejected, storedIds, skipped };
  return {
    run: { ...identity, sourceId: source.id, startedAt, finishedAt, error, fault, ...counts },
    failures,
  };
}

export async function recordSuccess(
  ctx: Context,
  attempt: Attempt,
  settings: SettingsColumns,
): Promise<SourceRun> {
  const { source, tally } = attempt;
  const nextRunAt = source.failingSince && nextRunOf(source.schedule);
  const { run } = await record(ctx, attempt, null, {
    sql: `, last_error = null, failures = 0, failing_since = null, retry_at = null,
      next_run_at = coalesce($13, next_run_at),
      last_new_item_at = case when $14 then $3 else last_new_item_at end,
      quiet_at = case when $14 then $3::timestamptz + quiet_after_days * interval '24 hours' else quiet_at end,
      url = case when revision = $15 then $16 else url end,
      memory = case when revision = $15 then $17 else memory end,
      sealed = case when revision = $15 then $18 else sealed end`,
    values: [nextRunAt, tally.firstSeen > 0, source.revision, settings.url, settings.memory, settings.sealed],
  });
  if (source.alerted && (await setAlerted(ctx, source.id, false))) {
    ctx.log.info({ sourceId: source.id, url: source.url }, 'A source works again.');
  }
  return run;
}

export async function recordFailure(ctx: Context, attempt: Attempt, failure: Failure): Promise<SourceRun> {
  const { source } = attempt;
  const now = ctx.now().getTime();
  const isGone = failure.fault === 'GONE';
  // Waiting for as long as the outage has lasted doubles the gap each time, whatever the schedule.
  const backOffMs = Math.min(now - (source.failingSince?.getTime() ?? now), MAX_BACK_OFF_MS);
  const notBefore = new Date(now + (isGone ? WAIT_WHEN_GONE_MS : backOffMs));
  const { run, failures } = await record(ctx, attempt, failure, {
    sql: `, last_error = $4, failures = failures + 1, failing_since = coalesce(failing_since, $3),
      retry_at = $13, next_run_at = greatest(next_run_at, $13, $14)`,
    values: [failure.retryAt, notBefore],
  });
  if (!source.alerted && (isGone || failures >= FAILURES_BEFORE_ALERT)) {
    const details = { sourceId: source.id, url: source.url, cause: failure.message };
    if (await setAlerted(ctx, source.id, true)) ctx.log.warn(details, 'A source is failing.');
  }
  return run;
}

/** False when another run has done so first. */
function setAlerted(ctx: Context, sourceId: string, alerted: boolean): Promise<boolean> {
  return ctx.transaction(async (tx) => {
    const sql = 'update sources set alerted = $2 where id = $1 and alerted <> $2 returning id';
    const isFirst = (await tx.query(sql, [sourceId, alerted])).length > 0;
    if (isFirst) await tx.emit(alerted ? sourceFailing : sourceRecovered, { sourceId });
    return isFirst;
  });
}

/** For a run that did not call the source, and so says nothing of its health. */
export async function recordHeldBack(ctx: Context, attempt: Attempt, retryAt: Date): Promise<SourceRun> {
  const message = `The source asked not to be called before ${retryAt.toISOString()} (Retry-After).`;
  const { run } = await record(
    ctx,
    attempt,
    { message, fault: 'RATE_LIMITED', retryAt },
    { sql: '', values: [] },
  );
  return run;
}
