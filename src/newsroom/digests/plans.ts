import { IANAZone } from 'luxon';
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { bindTopic, moneySchema } from '../../articles/index.js';
import {
  checkInput,
  createOnce,
  isId,
  nextRunOf,
  Refusal,
  requireRow,
  shortText,
  withoutNulls,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { CategoryEntity } from '../../pipeline/index.js';
import { SourceEntity } from '../../intake/index.js';
import { DigestPlanEntity, PLAN_PRODUCTS, type DigestPlan, type PlanFilter } from './digest.entity.js';
import { titleSchema } from './digests.js';

export const timeZoneSchema = shortText().refine(
  (zone) => IANAZone.isValidZone(zone),
  'must be a time zone such as "Europe/Kyiv"',
);

const changesSchema = z.object({
  title: titleSchema.nullish(),
  schedule: shortText().nullish(),
  timeZone: timeZoneSchema.nullish(),
  filter: z
    .object({
      sourceId: z.string().refine(isId, "must be a source's id").nullish(),
      categoryId: z.string().nullish(),
      topicId: z.string().nullish(),
      language: shortText(35).nullish(),
    })
    .nullish(),
  paused: z.boolean().nullish(),
  price: moneySchema.nullish(),
});
const newPlanSchema = changesSchema.extend({
  title: titleSchema,
  schedule: shortText(),
  makes: z.enum(PLAN_PRODUCTS).nullish(),
});

const DEFAULTS = { makes: 'DIGEST', timeZone: 'UTC', paused: false, price: null } as const;

export async function createDigestPlan(ctx: Context, input: unknown): Promise<DigestPlan> {
  requirePermission(ctx.actor, 'manage digests');
  const given = checkInput(newPlanSchema, input);
  const settings = { ...DEFAULTS, ...withoutNulls(given) };
  const filter = await bindTopic(ctx, given.filter ?? {});
  const plan = {
    ...settings,
    filter,
    nextRunAt: nextRunOf(settings.schedule, settings.timeZone),
    createdAt: ctx.now(),
  };
  checkPrice(plan);
  const state = 'made.title, made.schedule, made.time_zone, made.filter, made.paused, made.makes, made.price';
  const id = await createOnce(ctx, { table: 'digest_plans', request: input, state }, async (tx) => {
    await holdSubjects(tx, filter);
    return tx.manager.save(DigestPlanEntity, { ...plan });
  });
  return requireRow(ctx.db, DigestPlanEntity, id);
}

export async function updateDigestPlan(ctx: Context, id: string, input: unknown): Promise<DigestPlan> {
  requirePermission(ctx.actor, 'manage digests');
  const { filter, price, ...changes } = checkInput(changesSchema, input);

  return ctx.transaction(async (tx) => {
    await holdSubjects(tx, filter);
    const plan = await requireRow(tx, DigestPlanEntity, id, { lock: true });
    const needsNewTime = changes.schedule || changes.timeZone || plan.paused;
    Object.assign(plan, withoutNulls(changes));
    if (price !== undefined) plan.price = price;
    checkPrice(plan);
    if (filter !== undefined) {
      // Another moderator may change a plan and leave it its topic.
      const { topicId, topicOwnerId } = plan.filter;
      plan.filter =
        filter?.topicId === topicId
          ? { ...filter, topicOwnerId }
          : await bindTopic({ actor: ctx.actor, db: tx }, filter ?? {});
    }
    if (needsNewTime) plan.nextRunAt = nextRunOf(plan.schedule, plan.timeZone);
    return tx.manager.save(DigestPlanEntity, plan);
  });
}

/** The digests that it made stay. */
export async function deleteDigestPlan(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'manage digests');
  await requireRow(ctx.db, DigestPlanEntity, id);
  await ctx.db.manager.delete(DigestPlanEntity, { id });
}

export function listDigestPlans(ctx: Context): Promise<DigestPlan[]> {
  requirePermission(ctx.actor, 'manage digests');
  return ctx.db.manager.find(DigestPlanEntity, { order: { id: 'ASC' } });
}

function checkPrice({ makes, price }: Pick<DigestPlan, 'makes' | 'price'>): void {
  if (price && makes === 'DIGEST') {
    throw new Refusal('BAD_USER_INPUT', 'price: digests are not sold; only a plan that makes issues has one');
  }
}

/** A plan that names something which is not there would never make anything. */
async function holdSubjects(tx: Queryable, filter?: PlanFilter | null): Promise<void> {
  if (filter?.categoryId != null) await requireRow(tx, CategoryEntity, filter.categoryId, { lock: true });
  if (filter?.sourceId != null) await requireRow(tx, SourceEntity, filter.sourceId);
}
