import {
  batched,
  defineEvent,
  HOUR_MS,
  nextRunOf,
  notFound,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { maskAddress } from '../sources/masking.js';
import type { SettingsColumns } from '../sources/settings.js';
import type { SourceRun } from './source-run.entity.js';
import type { Source } from '../sources/source.entity.js';
import type { Tally } from '../storing/tally.js';
import type { Failure } from './visit-source.js';

export const sourceFailing = defineEvent<{ sourceId: string }>('source failing');
export const sourceRecovered = defineEvent<{ sourceId: string }>('source recovered');

const FAILURES_BEFORE_ALERT = 3;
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

type NewRun = Omit<SourceRun, 'id' | 'number'>;

/** What a successful run changes in its source. The settings are dropped if somebody has edited them meanwhile. */
interface Success extends Pick<Source, 'revision' | 'url' | 'addedUrl' | 'memory' | 'sealed'> {
  nextRunAt: Date | null;
  hasNewItems: boolean;
}

interface Recorded {
  run: SourceRun;
  failures: number;
}

function runOf(ctx: Context, { source, startedAt, tally }: Attempt, failure: Failure | null): NewRun {
  const { found, updated, unchanged, repeated, rejected, storedIds, skipped } = tally;
  const ending = { finishedAt: ctx.now(), error: failure?.message ?? null, fault: failure?.fault ?? null };
  const counts = { found, updated, unchanged, repeated, rejected, storedIds, skipped };
  return { sourceId: source.id, startedAt, ...ending, ...counts };
}

/**
 * Changes the sources and adds their runs in one statement; a trigger drops the oldest.
 * In `change`, `s` is the source, `i` is the entry, and `$1` is taken.
 * Gives null for a deleted source, and for all but one entry of the same source.
 */
async function record(
  db: Queryable,
  entries: { run: NewRun; success?: Success }[],
  change: { sql: string; values: unknown[] },
): Promise<(Recorded | null)[]> {
  const rows = await db.prepared<{ place: number; id: string; number: number; failures: number }>(
    `with i as (
       select * from json_to_recordset($1) as i(place integer, "sourceId" bigint, "startedAt" timestamptz,
         "finishedAt" timestamptz, error text, fault text, found integer, updated integer, unchanged integer,
         repeated integer, rejected integer, "storedIds" bigint[], skipped jsonb,
         "nextRunAt" timestamptz, "hasNewItems" boolean, revision integer, url text, "addedUrl" text,
         memory text, sealed text)
     ), source as (
       update sources s set run_count = run_count + 1, last_run_at = i."finishedAt" ${change.sql}
       from i where s.id = any(array(select "sourceId" from i)) and s.id = i."sourceId"
       returning i.*, run_count, failures, nextval('source_runs_id_seq') as run_id
     ), added as (
       insert into source_runs (id, source_id, number, started_at, finished_at, error, fault, found, updated,
         unchanged, repeated, rejected, stored_ids, skipped)
       select run_id, "sourceId", run_count, "startedAt", "finishedAt", error, fault, found, updated,
         unchanged, repeated, rejected, "storedIds", skipped
       from source
     )
     select place, run_id as id, run_count as number, failures from source`,
    [
      JSON.stringify(entries.map(({ run, success }, place) => ({ place, ...run, ...success }))),
      ...change.values,
    ],
  );
  return entries.map(({ run }, place) => {
    const row = rows.find((found) => found.place === place);
    return row ? { run: { id: row.id, number: row.number, ...run }, failures: row.failures } : null;
  });
}

const recordWithOthers = batched((db, entries: { run: NewRun; success: Success }[]) =>
  record(db, entries, {
    sql: `, last_error = null, failures = 0, failing_since = null, retry_at = null,
      next_run_at = coalesce(i."nextRunAt", next_run_at),
      last_new_item_at = case when i."hasNewItems" then i."finishedAt" else last_new_item_at end,
      quiet_at = case when i."hasNewItems" then i."finishedAt" + quiet_after_days * interval '24 hours'
        else quiet_at end,
      url = case when s.revision = i.revision then i.url else s.url end,
      added_url = case when s.revision = i.revision then i."addedUrl" else s.added_url end,
      memory = case when s.revision = i.revision then i.memory else s.memory end,
      sealed = case when s.revision = i.revision then i.sealed else s.sealed end`,
    values: [],
  }),
);

export async function recordSuccess(
  ctx: Context,
  attempt: Attempt,
  { url, addedUrl, memory, sealed }: SettingsColumns,
): Promise<SourceRun> {
  const { source, tally } = attempt;
  const nextRunAt = source.failingSince && nextRunOf(source.schedule);
  const success = {
    nextRunAt,
    hasNewItems: tally.firstSeen > 0,
    revision: source.revision,
    url,
    addedUrl,
    memory,
    sealed,
  };
  const recorded = await recordWithOthers(ctx, { run: runOf(ctx, attempt, null), success });
  if (!recorded) throw notFound('source', source.id);
  if (source.alerted && (await setAlerted(ctx, source.id, false))) {
    ctx.log.info({ sourceId: source.id, url: maskAddress(source.url) }, 'A source works again.');
  }
  return recorded.run;
}

export async function recordFailure(ctx: Context, attempt: Attempt, failure: Failure): Promise<SourceRun> {
  const { source } = attempt;
  const now = ctx.now().getTime();
  const isGone = failure.fault === 'GONE';
  // Waiting for as long as the outage has lasted doubles the gap each time, whatever the schedule.
  const backOffMs = Math.min(now - (source.failingSince?.getTime() ?? now), MAX_BACK_OFF_MS);
  const notBefore = new Date(now + (isGone ? WAIT_WHEN_GONE_MS : backOffMs));
  const [recorded] = await record(ctx.db, [{ run: runOf(ctx, attempt, failure) }], {
    sql: `, last_error = i.error, failures = failures + 1, failing_since = coalesce(failing_since, i."finishedAt"),
      retry_at = $2, next_run_at = greatest(next_run_at, $2, $3)`,
    values: [failure.retryAt, notBefore],
  });
  if (!recorded) throw notFound('source', source.id);
  const { run, failures } = recorded;
  if (!source.alerted && (isGone || failures >= FAILURES_BEFORE_ALERT)) {
    const details = { sourceId: source.id, url: maskAddress(source.url), cause: failure.message };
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
  const run = runOf(ctx, attempt, { message, fault: 'RATE_LIMITED', retryAt });
  const [recorded] = await record(ctx.db, [{ run }], { sql: '', values: [] });
  if (!recorded) throw notFound('source', attempt.source.id);
  return recorded.run;
}
