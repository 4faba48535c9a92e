import { requireRow, takeLock, type Context, type Transaction } from '../../platform/index.js';
import { OrderEntity, orderPaid, type Order, type OrderStatus } from './order.entity.js';
import type { Outcome, PaymentState } from './payment-provider.js';

// News comes twice and in any order. Money that comes after a cancellation still counts, and a refund is final.
const STEPS: Partial<Record<Outcome, { from: OrderStatus[]; to: OrderStatus }>> = {
  abandoned: { from: ['PENDING'], to: 'CANCELLED' },
  paid: { from: ['PENDING', 'CANCELLED'], to: 'PAID' },
  disputed: { from: ['PENDING', 'CANCELLED', 'PAID'], to: 'DISPUTED' },
  upheld: { from: ['PENDING', 'CANCELLED', 'DISPUTED'], to: 'PAID' },
  refunded: { from: ['PENDING', 'CANCELLED', 'PAID', 'DISPUTED'], to: 'REFUNDED' },
};

/** One buyer's orders change one at a time, or a double click would be charged twice. */
export function lockOrdersOf(tx: Transaction, userId: string | null): Promise<void> {
  return takeLock(tx, `orders of ${userId}`);
}

/** Moves the order on, and opens or locks what was bought. The first payment queues its delivery. */
export function recordPayment(ctx: Context, { id, userId }: Order, state: PaymentState): Promise<Order> {
  return ctx.transaction(async (tx) => {
    await lockOrdersOf(tx, userId);
    const before = await requireRow(tx, OrderEntity, id, { lock: true });
    const step = STEPS[state.outcome];
    const status = step?.from.includes(before.status) ? step.to : before.status;
    const isFirstPayment = status === 'PAID' && before.paidAt === null;
    const order = await tx.manager.save(OrderEntity, {
      ...before,
      status,
      paymentId: state.paymentId ?? before.paymentId,
      paidAt: isFirstPayment ? ctx.now() : before.paidAt,
    });
    if ((status === 'PAID') !== (before.status === 'PAID')) await updateAccess(tx, order);
    if (isFirstPayment) await tx.emit(orderPaid, { orderId: id });
    return order;
  });
}

/** A buyer has a thing while any of their orders for it is paid. */
async function updateAccess(tx: Transaction, { userId, articleId, periodicalId }: Order): Promise<void> {
  const kind = articleId ? 'article' : 'periodical';
  const values = [userId, articleId ?? periodicalId];
  await tx.query(`delete from ${kind}_purchases where user_id = $1 and ${kind}_id = $2`, values);
  await tx.query(
    `insert into ${kind}_purchases (user_id, ${kind}_id)
     select user_id, ${kind}_id from orders where user_id = $1 and ${kind}_id = $2 and status = 'PAID' limit 1`,
    values,
  );
}
