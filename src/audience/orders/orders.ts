import { z } from 'zod';
import { can, requirePermission, requireUserId, UserEntity } from '../../accounts/index.js';
import { requireArticle, type Money } from '../../articles/index.js';
import { arePaidFor, requirePeriodical } from '../../newsroom/periodicals/index.js';
import {
  checkInput,
  findRows,
  notFound,
  pageOfRows,
  Refusal,
  requireRow,
  takeLock,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import { invoices } from './invoices.js';
import {
  OrderEntity,
  orderPlaced,
  type Order,
  type OrderStatus,
  type PaymentMethod,
} from './order.entity.js';
import type { PaymentProvider } from './payment-provider.js';
import { settleOrder } from './settle-order.js';
import { stripeCheckout } from './stripe-checkout.js';

/** In order of preference. */
const PROVIDERS: Record<PaymentMethod, PaymentProvider> = { CARD: stripeCheckout, INVOICE: invoices };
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

type Item = Money & Pick<Order, 'title'> & ({ articleId: string } | { periodicalId: string });

export function paymentMethods(ctx: Context): PaymentMethod[] {
  return (Object.keys(PROVIDERS) as PaymentMethod[]).filter((method) => PROVIDERS[method].isAvailable(ctx));
}

/** Ordering the same thing again gives the order that is still waiting for its payment. */
export async function placeOrder(ctx: Context, input: unknown): Promise<Order> {
  const buyer = await requireRow(ctx.db, UserEntity, requireUserId(ctx.actor));
  if (!buyer.verifiedAt) throw new Refusal('FORBIDDEN', 'Confirm your e-mail address before you order.');
  const request = checkInput(orderSchema, input);
  const method = request.method ?? paymentMethods(ctx)[0] ?? 'INVOICE';
  if (!PROVIDERS[method].isAvailable(ctx)) {
    throw new Refusal('BAD_USER_INPUT', `This server does not take payment by ${method}.`);
  }
  const order = await openOrder(ctx, buyer.id, await requireItem(ctx, request), method);
  if (order.reference) return order;

  const payment = await PROVIDERS[method].start(ctx, order, {
    email: buyer.email,
    returnUrl: request.returnUrl,
  });
  await ctx.transaction(async (tx) => {
    await tx.manager.update(OrderEntity, order.id, payment);
    await tx.emit(orderPlaced, { orderId: order.id });
  });
  return { ...order, ...payment };
}

async function requireItem(
  ctx: Context,
  { articleId, periodicalId }: { articleId?: string | null; periodicalId?: string | null },
): Promise<Item> {
  if (articleId != null) {
    const columns = ['title', 'price', 'isLocked', 'duplicateOfId'] as const;
    const { title, price, isLocked, duplicateOfId } = await requireArticle(ctx, articleId, columns);
    if (price && isLocked) return { ...price, title, articleId };
    // A copy is unlocked by buying its original.
    if (isLocked && duplicateOfId) return requireItem(ctx, { articleId: duplicateOfId });
  } else {
    const { id, title, date, price } = await requirePeriodical(ctx, periodicalId ?? '');
    const [isPaidFor] = await arePaidFor(ctx, [id]);
    if (price && !isPaidFor) return { ...price, title: `${title}, ${date}`, periodicalId: id };
  }
  throw new Refusal('CONFLICT', 'You can read this already: it is free, or you have bought it.');
}

function openOrder(ctx: Context, userId: string, item: Item, method: PaymentMethod): Promise<Order> {
  const { title, amount, currency, ...target } = item;
  return ctx.transaction(async (tx) => {
    // Or a double click would be charged twice.
    await takeLock(tx, `orders of ${userId}`);
    const waiting = await tx.manager.findOneBy(OrderEntity, { userId, status: 'PENDING', ...target });
    if (waiting?.method === method) return waiting;
    if (waiting?.reference) {
      throw new Refusal(
        'CONFLICT',
        `Order ${waiting.id} for this waits for another kind of payment. Cancel it first.`,
      );
    }
    if (waiting) await tx.manager.delete(OrderEntity, waiting.id);
    if ((await tx.manager.countBy(OrderEntity, { userId, status: 'PENDING' })) >= MAX_UNPAID_ORDERS) {
      throw new Refusal(
        'RATE_LIMITED',
        `You have ${MAX_UNPAID_ORDERS} unpaid orders. Pay or cancel some first.`,
      );
    }
    const order = { userId, title, amount, currency, method, createdAt: ctx.now(), ...target };
    const { id } = await tx.manager.save(OrderEntity, { ...order, status: 'PENDING' });
    return requireRow(tx, OrderEntity, id);
  });
}

export async function cancelOrder(ctx: Context, id: string): Promise<Order> {
  const order = await requireOrder(ctx, id);
  if (order.status === 'PAID') throw new Refusal('CONFLICT', 'A paid order cannot be cancelled.');
  if (order.status === 'PENDING' && order.reference) {
    await PROVIDERS[order.method].cancel(ctx, order.reference);
  }
  await ctx.db.manager.update(OrderEntity, { id, status: 'PENDING' }, { status: 'CANCELLED' });
  return requireOrder(ctx, id);
}

export async function markOrderPaid(ctx: Context, id: string): Promise<Order> {
  requirePermission(ctx.actor, 'manage orders');
  const { method } = await requireOrder(ctx, id);
  if (method !== 'INVOICE') throw new Refusal('CONFLICT', 'Only an invoice is marked paid by hand.');
  return settleOrder(ctx, id);
}

/** A reader's own; everybody's for a moderator. */
export function listOrders(
  ctx: Context,
  request: PageRequest & { status?: OrderStatus | null },
): Promise<Page<Order>> {
  const whose = can(ctx.actor, 'manage orders') ? {} : { userId: requireUserId(ctx.actor) };
  return pageOfRows(
    ctx.db,
    OrderEntity,
    { ...whose, ...(request.status && { status: request.status }) },
    request,
  );
}

export function listOwnOrders(ctx: Context, request: PageRequest): Promise<Page<Order>> {
  return pageOfRows(ctx.db, OrderEntity, { userId: requireUserId(ctx.actor) }, request);
}

export async function findOrder(ctx: Context, id: string): Promise<Order | null> {
  const seesAll = can(ctx.actor, 'manage orders');
  const userId = seesAll ? null : requireUserId(ctx.actor);
  const [order] = await findRows(ctx.db, OrderEntity, [id]);
  return order && (seesAll || order.userId === userId) ? order : null;
}

async function requireOrder(ctx: Context, id: string): Promise<Order> {
  const order = await findOrder(ctx, id);
  if (!order) throw notFound('order', id);
  return order;
}
