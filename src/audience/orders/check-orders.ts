// A webhook can be lost, or never set up, so Stripe is also asked about each card order.
import { clamp } from 'es-toolkit/math';
import { LessThanOrEqual } from 'typeorm';
import { isSameMoney } from '../../articles/index.js';
import { DAY_MS, latestSoundTime, Refusal, type Context, type Queryable } from '../../platform/index.js';
import { OrderEntity, type Order } from './order.entity.js';
import { requireItem } from './orders.js';
import { cancelPayment, checkPayment, PROVIDERS } from './payments.js';

/** With the timer's five seconds, far below Stripe's rate limit. */
const ORDERS_PER_RUN = 20;
const SHORTEST_WAIT_MS = 10_000;
const LONGEST_CHECKOUT_WAIT_MS = 600_000;
/** Card networks commonly allow 120 days for a dispute. */
const WATCHED_MS = 180 * DAY_MS;
/** Longer than all the tries of one request to Stripe. */
const TIME_TO_START_MS = 120_000;

/** For the timer. Moving `checkAt` on is the claim. */
export async function checkDueOrders(ctx: Context): Promise<void> {
  if (!PROVIDERS.CARD.isAvailable(ctx)) return;
  const isDue = { checkAt: LessThanOrEqual(ctx.now()) };
  // The newest first: their buyers are waiting.
  const due = await ctx.db.manager.find(OrderEntity, {
    where: isDue,
    order: { id: 'DESC' },
    take: ORDERS_PER_RUN,
  });
  for (const order of due) {
    if (ctx.stopping.aborted) return;
    const claim = await ctx.db.manager.update(
      OrderEntity,
      { id: order.id, ...isDue },
      { checkAt: nextCheckOf(ctx, order) },
    );
    if (!claim.affected) continue;
    await checkOrder(ctx, order).catch((err: unknown) =>
      ctx.log.warn({ err, orderId: order.id }, 'An order could not be checked, and will be again.'),
    );
  }
}

/** Call when a thing's price changes or it is withdrawn, so that the timer closes its checkout pages. */
export async function recheckCheckouts(
  tx: Queryable,
  { articleId, periodicalId }: { articleId?: string; periodicalId?: string },
): Promise<void> {
  await tx.query(
    `update orders set check_at = created_at
     where status = 'PENDING' and method = 'CARD' and (article_id = $1 or periodical_id = $2)`,
    [articleId, periodicalId],
  );
}

function ageOf(ctx: Context, order: Order): number {
  return ctx.now().getTime() - order.createdAt.getTime();
}

/** Most buyers pay within minutes, and a checkout page lasts a day. */
function nextCheckOf(ctx: Context, order: Order): Date {
  const age = ageOf(ctx, order);
  const isAtCheckout = order.paidAt === null && age < DAY_MS;
  const wait = isAtCheckout ? clamp(age / 10, SHORTEST_WAIT_MS, LONGEST_CHECKOUT_WAIT_MS) : DAY_MS;
  return new Date(ctx.now().getTime() + wait);
}

/** Makes due the checks that a fast clock has put off for longer than `nextCheckOf` would. Returns how many. */
export async function bringOrdersBack(ctx: Context): Promise<number> {
  const now = ctx.now();
  const latest = latestSoundTime(now);
  const orders = await ctx.db.prepared(
    `update orders set check_at = $1 where check_at > $2 and check_at > $2 + interval '1 ms' *
       case when paid_at is null and created_at > $3 then ${LONGEST_CHECKOUT_WAIT_MS} else ${DAY_MS} end
     returning id`,
    [now, latest, new Date(latest.getTime() - DAY_MS)],
  );
  return orders.length;
}

async function checkOrder(ctx: Context, due: Order): Promise<void> {
  if (!due.reference) {
    // Its server stopped before the buyer was given a checkout page.
    if (ageOf(ctx, due) < TIME_TO_START_MS) return;
    await cancelPayment(ctx, due);
  }
  const { order, outcome } = await checkPayment(ctx, due);
  if (outcome === 'open' && !(await isStillOffered(ctx, order))) await cancelPayment(ctx, order);
  const isOver = order.status === 'REFUNDED' || (order.status === 'CANCELLED' && outcome !== 'under way');
  if (isOver || ageOf(ctx, order) > WATCHED_MS) {
    await ctx.db.manager.update(OrderEntity, order.id, { checkAt: null });
  }
}

/** Whether its buyer would be sold the same thing for the same money now. */
async function isStillOffered(ctx: Context, order: Order): Promise<boolean> {
  if (order.status !== 'PENDING') return false;
  try {
    return isSameMoney(
      order,
      await requireItem({ ...ctx, actor: { role: 'READER', userId: order.userId } }, order),
    );
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
