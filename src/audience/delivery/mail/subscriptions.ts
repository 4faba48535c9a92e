import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { requireUserId } from '../../../accounts/index.js';
import { timeZoneSchema, titleSchema } from '../../../newsroom/digests/index.js';
import {
  checkInput,
  notFound,
  Refusal,
  requireRow,
  takeLock,
  withoutNulls,
  type Context,
  type Queryable,
} from '../../../platform/index.js';
import { lastArrival } from '../../../pipeline/index.js';
import { describeInterest, interestSchema } from '../interest.js';
import {
  FREQUENCIES,
  SubscriptionEntity,
  type MailSubscription,
  type Timing,
} from './subscription.entity.js';
import { nextMailAfter } from './timing.js';

const MAX_PER_READER = 100;
const DEFAULT_TIMING: Timing = { frequency: 'DAILY', timeZone: 'UTC', hour: 7, weekday: 1 };

const changesSchema = z.object({
  name: titleSchema.nullish(),
  frequency: z.enum(FREQUENCIES).nullish(),
  timeZone: timeZoneSchema.nullish(),
  hour: z.int().min(0).max(23).nullish(),
  weekday: z.int().min(1).max(7).nullish(),
  paused: z.boolean().nullish(),
});
const newSchema = changesSchema.extend({ interest: interestSchema });

export async function subscribe(ctx: Context, input: unknown): Promise<MailSubscription> {
  const userId = requireUserId(ctx.actor);
  const { interest, ...choices } = checkInput(newSchema, input);
  const { query = null, ...filter } = withoutNulls(interest);
  const subject = await describeInterest(ctx, interest);

  return ctx.transaction(async (tx) => {
    await takeLock(tx, `subscriptions of ${userId}`);
    const others = await tx.manager.find(SubscriptionEntity, { where: { userId }, order: { id: 'DESC' } });
    if (others.length >= MAX_PER_READER) {
      throw new Refusal('CONFLICT', `A reader may have up to ${MAX_PER_READER} subscriptions.`);
    }
    const same = others.find((other) => other.query === query && isDeepStrictEqual(other.filter, filter));
    if (same) throw new Refusal('CONFLICT', `You already have this subscription, with the id ${same.id}.`);
    const timeZone = others[0]?.timeZone ?? DEFAULT_TIMING.timeZone;
    const settings = { ...DEFAULT_TIMING, timeZone, name: subject, paused: false, ...withoutNulls(choices) };
    return tx.manager.save(SubscriptionEntity, {
      ...settings,
      userId,
      filter,
      query,
      token: randomUUID(),
      coveredThrough: await lastArrival(tx),
      nextRunAt: nextMailAfter(ctx.now(), settings),
      fault: null,
      lastSentAt: null,
      createdAt: ctx.now(),
    });
  });
}

export async function updateSubscription(
  ctx: Context,
  id: string,
  input: unknown,
): Promise<MailSubscription> {
  const userId = requireUserId(ctx.actor);
  const changes = withoutNulls(checkInput(changesSchema, input));
  return ctx.transaction(async (tx) => {
    const before = await lockOwn(tx, userId, id);
    const after = { ...before, ...changes };
    // What came during a pause is not sent afterwards.
    if (before.paused) after.coveredThrough = await lastArrival(tx);
    return tx.manager.save(SubscriptionEntity, { ...after, nextRunAt: nextMailAfter(ctx.now(), after) });
  });
}

export async function deleteSubscription(ctx: Context, id: string): Promise<void> {
  const userId = requireUserId(ctx.actor);
  await ctx.transaction(async (tx) => {
    await lockOwn(tx, userId, id);
    await tx.manager.delete(SubscriptionEntity, id);
  });
}

export function listSubscriptions(ctx: Context): Promise<MailSubscription[]> {
  const userId = requireUserId(ctx.actor);
  return ctx.db.manager.find(SubscriptionEntity, { where: { userId }, order: { id: 'ASC' } });
}

async function lockOwn(tx: Queryable, userId: string, id: string): Promise<MailSubscription> {
  const subscription = await requireRow(tx, SubscriptionEntity, id, { lock: true });
  if (subscription.userId !== userId) throw notFound('subscription', id);
  return subscription;
}
