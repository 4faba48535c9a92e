import { chunk } from 'es-toolkit/array';
import { DateTime } from 'luxon';
import { In, LessThanOrEqual } from 'typeorm';
import { VISITOR } from '../../accounts/index.js';
import { listedFor } from '../../articles/index.js';
import {
  HOUR_MS,
  latestSoundTime,
  nextRunOf,
  Parameters,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { DigestPlanEntity, type DigestPlan } from './digest.entity.js';
import { storeDigest } from './digests.js';
import { MAX_ENTRIES } from './entries.js';
import { ARRIVED_AT, hasArrivedSince } from './gathered-since.js';

/** An article can be committed, or get its category, after a run whose period it belongs to. */
const LOOK_BACK_MS = HOUR_MS;
const SHORTEST_FIRST_PERIOD_MS = 24 * HOUR_MS;

interface Arrival {
  id: string;
  storyId: string | null;
}

/** Up to `MAX_ENTRIES` of what a plan found. */
export interface PlanYield {
  plan: DigestPlan;
  articleIds: string[];
  periodStart: Date;
  periodEnd: Date;
  /** The date of the run, in the plan's time zone. */
  day: string;
  /** Such as " (1 of 2)"; empty when everything fits into one. */
  partLabel: string;
}

type StoreYield = (tx: Transaction, found: PlanYield) => Promise<unknown>;

export function runDueDigestPlans(ctx: Context): Promise<void> {
  return runDuePlans(ctx, ['DIGEST'], (tx, { plan, articleIds, periodStart, periodEnd, day, partLabel }) => {
    const title = `${plan.title}, ${day}${partLabel}`;
    const fields = {
      title,
      categoryId: plan.filter.categoryId ?? null,
      planId: plan.id,
      periodStart,
      periodEnd,
    };
    return storeDigest(tx, fields, articleIds, periodEnd);
  });
}

export async function runDuePlans(
  ctx: Context,
  products: DigestPlan['makes'][],
  store: StoreYield,
): Promise<void> {
  const now = ctx.now();
  const isDue = { makes: In(products), paused: false, nextRunAt: LessThanOrEqual(now) };
  for (const { id } of await ctx.db.manager.find(DigestPlanEntity, { select: { id: true }, where: isDue })) {
    await ctx
      .transaction(async (tx) => {
        // A second server waits at this lock, and then finds the plan no longer due.
        const plan = await tx.manager.findOne(DigestPlanEntity, {
          where: { id, ...isDue },
          lock: { mode: 'for_no_key_update' },
        });
        if (plan) await runPlan(ctx, tx, plan, now, store);
      })
      .catch((err: unknown) => ctx.log.error({ err, planId: id }, 'A plan failed.'));
  }
}

async function runPlan(
  ctx: Context,
  tx: Transaction,
  plan: DigestPlan,
  now: Date,
  store: StoreYield,
): Promise<void> {
  await tx.manager.update(DigestPlanEntity, plan.id, { nextRunAt: nextRunOf(plan.schedule, plan.timeZone) });
  const periodStart =
    plan.coveredUntil ??
    new Date(Math.min(plan.createdAt.getTime(), now.getTime() - SHORTEST_FIRST_PERIOD_MS));
  const since = plan.coveredUntil ? lookBackFrom(plan.coveredUntil) : periodStart;

  const unused = await findUnused(ctx, tx, plan, since);
  const articleIds = plan.makes === 'DIGEST' ? firstOfEachStory(unused) : unused.map(({ id }) => id);
  if (articleIds.length === 0) return;

  const day = DateTime.fromJSDate(now, { zone: plan.timeZone }).toFormat('yyyy-MM-dd');
  const parts = chunk(articleIds, MAX_ENTRIES);
  for (const [index, partIds] of parts.entries()) {
    const partLabel = parts.length > 1 ? ` (${index + 1} of ${parts.length})` : '';
    await store(tx, { plan, articleIds: partIds, periodStart, periodEnd: now, day, partLabel });
  }
  await tx.query(
    `with covered as (update digest_plans set covered_until = $2 where id = $1)
     insert into plan_articles select $1, id from articles where id = any($3) for key share`,
    [plan.id, now, unused.map(({ id }) => id)],
  );
}

/** Newest first. */
function findUnused(ctx: Context, tx: Transaction, plan: DigestPlan, since: Date): Promise<Arrival[]> {
  const reader = plan.makes === 'PUBLIC_PERIODICAL' ? VISITOR : ctx.actor;
  // A digest is what authors write from, so it would hand them their own articles back.
  const origin = plan.makes === 'DIGEST' ? 'GATHERED' : null;
  const parameters = new Parameters();
  return tx.query(
    `select a.id, a.story_id as "storyId" from articles a
     where ${listedFor(reader, { ...plan.filter, origin }, parameters)} and ${hasArrivedSince(since, parameters)}
       and not exists (select from plan_articles where plan_id = ${parameters.add(plan.id)} and article_id = a.id)
     order by a.listed_at desc, a.id desc`,
    parameters.values,
  );
}

/** Puts right the next runs and the periods that a fast clock has set. Returns how many. */
export async function bringPlansBack(ctx: Context): Promise<number> {
  const now = ctx.now();
  const latest = latestSoundTime(now);
  const plans = await ctx.db.manager.findBy(DigestPlanEntity, { paused: false });
  const putOff = plans.filter((plan) => plan.nextRunAt > nextRunOf(plan.schedule, plan.timeZone, latest));
  for (const { id, schedule, timeZone, nextRunAt } of putOff) {
    const due = { nextRunAt: nextRunOf(schedule, timeZone, now) };
    await ctx.db.manager.update(DigestPlanEntity, { id, nextRunAt }, due);
  }
  // Nothing says when its last run truly was, but it came after the articles that it used.
  const coveredAhead = await ctx.db.prepared(
    `update digest_plans p set covered_until = coalesce((
       select max(${ARRIVED_AT}) from plan_articles used join articles a on a.id = used.article_id
       where used.plan_id = p.id and ${ARRIVED_AT} <= $2
     ), $2) where covered_until > $1 returning id`,
    [latest, now],
  );
  return putOff.length + coveredAhead.length;
}

function firstOfEachStory(arrivals: Arrival[]): string[] {
  const seen = new Set<string>();
  const ids: string[] = [];
  for (const { id, storyId } of arrivals) {
    if (storyId === null || !seen.has(storyId)) ids.push(id);
    if (storyId !== null) seen.add(storyId);
  }
  return ids;
}

function lookBackFrom(time: Date): Date {
  return new Date(time.getTime() - LOOK_BACK_MS);
}
