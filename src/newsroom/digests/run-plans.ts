import { chunk } from 'es-toolkit/array';
import { DateTime } from 'luxon';
import { In, LessThanOrEqual } from 'typeorm';
import { VISITOR } from '../../accounts/index.js';
import { HOUR_MS, nextRunOf, Parameters, type Context, type Transaction } from '../../platform/index.js';
import { DigestPlanEntity, type DigestPlan } from './digest.entity.js';
import { storeDigest } from './digests.js';
import { MAX_ENTRIES } from './entries.js';
import { fromGatheredSince } from './gathered-since.js';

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

  const reader = plan.makes === 'PUBLIC_PERIODICAL' ? VISITOR : ctx.actor;
  const parameters = new Parameters();
  const arrivals = await tx.query<Arrival>(
    `select a.id, a.story_id as "storyId" ${fromGatheredSince(reader, since, plan.filter, parameters)}`,
    parameters.values,
  );
  const used = new Set(plan.recentArticleIds);
  const unused = arrivals.filter(({ id }) => !used.has(id));
  const articleIds = plan.makes === 'DIGEST' ? firstOfEachStory(unused) : unused.map(({ id }) => id);
  if (articleIds.length === 0) return;

  const day = DateTime.fromJSDate(now, { zone: plan.timeZone }).toFormat('yyyy-MM-dd');
  const parts = chunk(articleIds, MAX_ENTRIES);
  for (const [index, partIds] of parts.entries()) {
    const partLabel = parts.length > 1 ? ` (${index + 1} of ${parts.length})` : '';
    await store(tx, { plan, articleIds: partIds, periodStart, periodEnd: now, day, partLabel });
  }
  await tx.query(
    `update digest_plans set covered_until = $2,
       recent_article_ids = array(select id from articles where id = any($3) and created_at >= $4)
     where id = $1`,
    [plan.id, now, [...used, ...unused.map(({ id }) => id)], lookBackFrom(now)],
  );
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
