import { In, IsNull } from 'typeorm';
import { z } from 'zod';
import { can, requirePermission, requireUserId, UserEntity } from '../../accounts/index.js';
import { isSameMoney, requireArticle, type Money } from '../../articles/index.js';
import { arePaidFor, requireIssueForReaders, requirePeriodical } from '../../newsroom/periodicals/index.js';
import {
  checkInput,
  isId,
  notFound,
  pageOfRows,
  queueMail,
  Refusal,
  requireRow,
  withoutNulls,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import {
  OrderEntity,
  orderPlaced,
  type Order,
  type OrderStatus,
  type PaymentMethod,
} from './order.entity.js';
import type { Payment } from './payment-provider.js';
import { cancelPayment, checkPayment, paymentMethods, PROVIDERS } from './payments.js';
import { lockOrdersOf, recordPayment } from './record-payment.js';
import { isWithdrawn, nothingToDeliver } from './withdrawn.js';

const MAX_UNPAID_ORDERS = 50;

const orderSchema = z
  .object({
    articleId: z.string().nullish(),
    periodicalId: z.string().nullish(),
    method: z.enum(['CARD', 'INVOICE']).nullish(),
    returnUrl: z.url({ protocol: /^https?$/ }).max(2000),
  })
  .refine(
    (input) => (input.articleId == null) !== (input.periodicalId == null),
    'Give articleId or periodicalId.',
  );

type Item = Money & { title: string; target: { articleId: string } | { periodicalId: string } };

/** Ordering the same thing again at the same price gives the order that is still waiting for its payment. */
export async function placeOrder(ctx: Context, input: unknown): Promise<Order> {
  const buyer = await requireRow(ctx.db, UserEntity, requireUserId(ctx.actor));
  if (!buyer.verifiedAt) throw new Refusal('FORBIDDEN', 'Confirm your e-mail address before you order.');
  const request = checkInput(orderSchema, input);
  const method = request.method ?? paymentMethods(ctx)[0] ?? 'INVOICE';
  if (!PROVIDERS[method].isAvailable(ctx)) {
    throw new Refusal('BAD_USER_INPUT', `This server does not take payment by ${method}.`);
  }
  const item = await requireItem(ctx, request);
  await reviewWaitingOrder(ctx, buyer.id, item, method);
  const order = await openOrder(ctx, buyer.id, item, method);
  if (order.reference) return order;

  try {
    const { email } = buyer;
    const payment = await PROVIDERS[method].start(ctx, order, { email, returnUrl: request.returnUrl });
    return await attachPayment(ctx, order, payment);
  } catch (error) {
    // Stripe would give the same answer for the same order, so the next try needs a new one.
    await ctx.db.manager.delete(OrderEntity, { id: order.id, status: 'PENDING', reference: IsNull() });
    throw error;
  }
}

/** What the caller would buy, and at what price. Refuses what they cannot buy. */
export async function requireItem(
  ctx: Context,
  { articleId, periodicalId }: { articleId?: string | null; periodicalId?: string | null },
): Promise<Item> {
  if (articleId != null) {
    const columns = ['title', 'price', 'isLocked', 'duplicateOfId'] as const;
    const { title, price, isLocked, duplicateOfId } = await requireArticle(ctx, articleId, columns);
    if (price && isLocked) return { ...price, title, target: { articleId } };
    // A copy is unlocked by buying its original.
    if (isLocked && duplicateOfId) return requireItem(ctx, { articleId: duplicateOfId });
  } else {
    const { id, title, date, price } = await requirePeriodical(ctx, periodicalId ?? '');
    await requireIssueForReaders(ctx.db, id);
    const [isPaidFor] = await arePaidFor(ctx, [id]);
    if (price && !isPaidFor) return { ...price, title: `${title}, ${date}`, target: { periodicalId: id } };
  }
  throw new Refusal('CONFLICT', 'You can read this already: it is free, or you have bought it.');
}

/** It may have been paid or have expired unheard. One at another price is given up. */
async function reviewWaitingOrder(
  ctx: Context,
  userId: string,
  item: Item,
  method: PaymentMethod,
): Promise<void> {
  const waiting = await ctx.db.manager.findOneBy(OrderEntity, { userId, status: 'PENDING', ...item.target });
  if (!waiting) return;
  if (!isSameMoney(waiting, item) || (waiting.method !== method && !waiting.reference)) {
    await cancelPayment(ctx, waiting);
    return;
  }
  await checkPayment(ctx, waiting).catch((error: unknown) => {
    // While the provider cannot be asked, the order stands.
    if (!(error instanceof Refusal)) throw error;
  });
}

function openOrder(ctx: Context, userId: string, item: Item, method: PaymentMethod): Promise<Order> {
  return ctx.transaction(async (tx) => {
    await lockOrdersOf(tx, userId);
    const status = In(['PENDING', 'PAID']);
    const earlier = await tx.manager.findOneBy(OrderEntity, { userId, status, ...item.target });
    if (earlier?.status === 'PAID' || (earlier?.method === method && isSameMoney(earlier, item))) {
      return earlier;
    }
    if (earlier) {
      throw new Refusal(
        'CONFLICT',
        `Order ${earlier.id} for this waits for another payment. Cancel it first.`,
      );
    }
    if ((await tx.manager.countBy(OrderEntity, { userId, status: 'PENDING' })) >= MAX_UNPAID_ORDERS) {
      throw new Refusal(
        'RATE_LIMITED',
        `You have ${MAX_UNPAID_ORDERS} unpaid orders. Pay or cancel some first.`,
      );
    }
    const { target, ...terms } = item;
    const createdAt = ctx.now();
    const order = {
      ...terms,
      ...target,
      userId,
      method,
      createdAt,
      checkAt: method === 'CARD' ? createdAt : null,
    };
    const { id } = await tx.manager.save(OrderEntity, { ...order, status: 'PENDING' });
    return requireRow(tx, OrderEntity, id);
  });
}

/** Of two requests that started the same payment, one announces it. */
function attachPayment(ctx: Context, { id }: Order, { mail, ...payment }: Payment): Promise<Order> {
  return ctx.transaction(async (tx) => {
    const claim = await tx.manager.update(
      OrderEntity,
      { id, status: 'PENDING', reference: IsNull() },
      payment,
    );
    if (claim.affected) {
      await tx.emit(orderPlaced, { orderId: id });
      if (mail) await queueMail(tx, mail);
    }
    const order = await tx.manager.findOneBy(OrderEntity, { id });
    if (!order?.reference) throw new Refusal('CONFLICT', 'The order was given up meanwhile. Order again.');
    return order;
  });
}

export async function cancelOrder(ctx: Context, id: string): Promise<Order> {
  const found = await requireOrder(ctx, id);
  const order = found.status === 'PENDING' ? await cancelPayment(ctx, found) : found;
  if (order.status === 'CANCELLED') return order;
  throw new Refusal('CONFLICT', `A ${order.status.toLowerCase()} order cannot be cancelled.`);
}

export async function markOrderPaid(ctx: Context, id: string): Promise<Order> {
  requirePermission(ctx.actor, 'manage orders');
  return markOrder(ctx, await requireOrder(ctx, id), 'paid');
}

export async function markOrderRefunded(ctx: Context, id: string): Promise<Order> {
  requirePermission(ctx.actor, 'manage orders');
  const order = await requireOrder(ctx, id);
  if (!order.paidAt) throw new Refusal('CONFLICT', 'Only an order that was paid can be refunded.');
  return markOrder(ctx, order, 'refunded');
}

/** A moderator's word counts only where the provider cannot tell. */
async function markOrder(ctx: Context, found: Order, claimed: 'paid' | 'refunded'): Promise<Order> {
  const checked = await checkPayment(ctx, found);
  const isUnknown = checked.outcome === 'unknown';
  if (isUnknown && !found.paidAt && (await isWithdrawn(ctx.db, found))) throw nothingToDeliver();
  const order = isUnknown ? await recordPayment(ctx, found, { outcome: claimed }) : checked.order;
  const status = order.status.toLowerCase();
  if (status === claimed) return order;
  const source = isUnknown ? 'The order is' : 'Stripe says that the order is';
  throw new Refusal('CONFLICT', `${source} ${status}, so it cannot be marked ${claimed}.`);
}

/** A reader may see their own orders, and a moderator everybody's. */
function visibleOrders({ actor }: Context): { userId?: string } {
  return can(actor, 'manage orders') ? {} : { userId: requireUserId(actor) };
}

export function listOrders(
  ctx: Context,
  { status, ...page }: PageRequest & { status?: OrderStatus | null },
): Promise<Page<Order>> {
  return pageOfRows(ctx.db, OrderEntity, { ...visibleOrders(ctx), ...withoutNulls({ status }) }, page);
}

export function listOwnOrders(ctx: Context, request: PageRequest): Promise<Page<Order>> {
  return pageOfRows(ctx.db, OrderEntity, { userId: requireUserId(ctx.actor) }, request);
}

export async function findOrder(ctx: Context, id: string): Promise<Order | null> {
  const where = { ...visibleOrders(ctx), id };
  return isId(id) ? ctx.db.manager.findOneBy(OrderEntity, where) : null;
}

async function requireOrder(ctx: Context, id: string): Promise<Order> {
  const order = await findOrder(ctx, id);
  if (!order) throw notFound('order', id);
  return order;
}
