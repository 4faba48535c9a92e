import { chunk, uniqBy } from 'es-toolkit/array';
import { DateTime } from 'luxon';
import { In, LessThanOrEqual } from 'typeorm';
import { VISITOR } from '../../accounts/index.js';
import { listReleased, type ArticleWith, type Listed } from '../../articles/index.js';
import {
  HOUR_MS,
  latestSoundTime,
  nextRunOf,
  type Context,
  type Parameters,
  type Transaction,
} from '../../platform/index.js';
import { ARRIVED_AT, hasArrivedSince } from './choose-articles.js';
import { DigestPlanEntity, MAX_ENTRIES, type DigestPlan } from './digest.entity.js';
import { storeDigest } from './digests.js';

/** An article can be committed, or get its category, after a run whose period it belongs to. */
const LOOK_BACK_MS = HOUR_MS;
const SHORTEST_FIRST_PERIOD_MS = 24 * HOUR_MS;

/** Up to `MAX_ENTRIES` of what a plan found. */
interface PlanResult {
  plan: DigestPlan;
  articles: Listed[];
  periodStart: Date;
  periodEnd: Date;
  /** The date of the run, in the plan's time zone. */
  day: string;
  /** Such as " (1 of 2)"; empty when everything fits into one. */
  partLabel: string;
}

type StoreResult = (tx: Transaction, found: PlanResult) => Promise<unknown>;

export function runDueDigestPlans(ctx: Context): Promise<void> {
  return runDuePlans(ctx, ['DIGEST'], (tx, { plan, articles, day, partLabel, ...period }) => {
    const title = `${plan.title}, ${day}${partLabel}`;
    const categoryId = plan.filter.categoryId ?? null;
    const fields = { title, categoryId, planId: plan.id, ...period, createdAt: period.periodEnd };
    return storeDigest(tx, fields, articles, true);
  });
}

export async function runDuePlans(
  ctx: Context,
  products: DigestPlan['makes'][],
  store: StoreResult,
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
  store: StoreResult,
): Promise<void> {
  await tx.manager.update(DigestPlanEntity, plan.id, { nextRunAt: nextRunOf(plan.schedule, plan.timeZone) });
  const periodStart =
    plan.coveredUntil ??
    new Date(Math.min(plan.createdAt.getTime(), now.getTime() - SHORTEST_FIRST_PERIOD_MS));
  const since = plan.coveredUntil ? new Date(periodStart.getTime() - LOOK_BACK_MS) : periodStart;

  const unused = await findUnused(ctx, tx, plan, since);
  if (unused.length === 0) return;
  const chosen =
    plan.makes === 'DIGEST' ? uniqBy(unused, ({ id, storyId }) => storyId ?? `article ${id}`) : unused;

  const day = DateTime.fromJSDate(now, { zone: plan.timeZone }).toFormat('yyyy-MM-dd');
  const parts = chunk(chosen, MAX_ENTRIES);
  for (const [index, articles] of parts.entries()) {
    const partLabel = parts.length > 1 ? ` (${index + 1} of ${parts.length})` : '';
    await store(tx, { plan, articles, periodStart, periodEnd: now, day, partLabel });
  }
  await tx.query(
    `with covered as (update digest_plans set covered_until = $2 where id = $1)
     insert into plan_articles select $1, id from articles where id = any($3) for key share`,
    [plan.id, now, unused.map(({ id }) => id)],
  );
}

function findUnused(
  ctx: Context,
  tx: Transaction,
  plan: DigestPlan,
  since: Date,
): Promise<ArticleWith<'listedAt' | 'storyId'>[]> {
  const actor = plan.makes === 'PUBLIC_PERIODICAL' ? VISITOR : ctx.actor;
  // A digest is what authors write from, so it would hand them their own articles back.
  const origin = plan.makes === 'DIGEST' ? 'GATHERED' : null;
  const isUnused = (parameters: Parameters): string =>
    `${hasArrivedSince(since, parameters)}
     and not exists (select from plan_articles where plan_id = ${parameters.add(plan.id)} and article_id = a.id)`;
  return listReleased({ actor, db: tx }, { ...plan.filter, origin, condition: isUnused }, [
    'listedAt',
    'storyId',
  ]);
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
