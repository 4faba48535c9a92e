// Sources that are not gathered when they should be, although nothing is wrong with them.
import { DAY_MS, latestSoundTime, nextRunOf, type Context } from '../../platform/index.js';

const OVERDUE_MS = 10 * 60_000;
/** That of a source which is gone. */
const LONGEST_BACK_OFF_MS = DAY_MS;

/** On `sources`, with `latestSoundTime` as `$1`: a fast clock dated its last failure, and so its back-off. */
const FAILED_AHEAD = 'failures > 0 and greatest(last_run_at, failing_since) > $1';

/** On `sources`, with `valuesOfPutOff`: it waits for longer than its schedule, back-off and Retry-After explain. */
const PUT_OFF = `not paused and next_run_at > ($2::jsonb ->> schedule)::timestamptz and next_run_at > greatest(
  $1, retry_at, case when failures > 0 then last_run_at + interval '${LONGEST_BACK_OFF_MS} ms' end)`;

async function valuesOfPutOff(ctx: Context, now: Date): Promise<[Date, string]> {
  const latest = latestSoundTime(now);
  const rows = await ctx.db.prepared<{ schedule: string }>(
    'select distinct schedule from sources where not paused and next_run_at > $1',
    [latest],
  );
  const nextRuns = rows.map(({ schedule }) => [schedule, nextRunOf(schedule, 'UTC', latest)]);
  return [latest, JSON.stringify(Object.fromEntries(nextRuns))];
}

export interface StalledSources {
  /** Their time has passed, and nothing has taken them up. */
  overdue: number;
  /** They wait for a time that a fast clock set. */
  putOff: number;
}

export async function countStalledSources(ctx: Context): Promise<StalledSources> {
  const now = ctx.now();
  const [counts] = await ctx.db.query<StalledSources>(
    `select count(*) filter (where next_run_at < $3)::int as overdue,
       count(*) filter (where ${PUT_OFF} or ${FAILED_AHEAD})::int as "putOff"
     from sources where not paused`,
    [...(await valuesOfPutOff(ctx, now)), new Date(now.getTime() - OVERDUE_MS)],
  );
  return counts as StalledSources;
}

/** Makes the sources that a fast clock has put off due now. A Retry-After keeps its length. Returns how many. */
export async function bringSourcesBack(ctx: Context): Promise<number> {
  const now = ctx.now();
  const retryAt = 'retry_at - (greatest(last_run_at, failing_since, $3) - $3)';
  const sources = await ctx.db.prepared<{ id: string }>(
    `update sources set retry_at = ${retryAt}, next_run_at = greatest($3, ${retryAt}),
       last_run_at = case when last_run_at > $3 then $3 else last_run_at end,
       failing_since = case when failing_since > $3 then $3 else failing_since end
     where ${PUT_OFF} or ${FAILED_AHEAD} returning id`,
    [...(await valuesOfPutOff(ctx, now)), now],
  );
  const crawls = await ctx.db.prepared<{ id: string }>(
    'update crawls set started_at = $2 where started_at > $1 returning source_id as id',
    [latestSoundTime(now), now],
  );
  const ids = [...sources, ...crawls].map(({ id }) => id);
  if (ids.length === 0) return 0;
  await ctx.db.query(
    `update ledger_entries set due_at = due_at - (asked_at - $2), asked_at = $2
     where source_id = any($1) and asked_at > $2`,
    [ids, now],
  );
  return ids.length;
}
