import { requireRow, type Context } from '../../platform/index.js';
import { OrderEntity, orderPaid, type Order } from './order.entity.js';

/** Unlocks what was bought and queues its delivery, once. Money that comes after a cancellation still counts. */
export function settleOrder(ctx: Context, id: string): Promise<Order> {
  return ctx.transaction(async (tx) => {
    const order = await requireRow(tx, OrderEntity, id, { lock: true });
    if (order.status === 'PAID') return order;
    const kind = order.articleId ? 'article' : 'periodical';
    const itemId = order.articleId ?? order.periodicalId;
    if (order.userId && itemId) {
      await tx.query(
        `insert into ${kind}_purchases (user_id, ${kind}_id) values ($1, $2) on conflict do nothing`,
        [order.userId, itemId],
      );
    }
    await tx.emit(orderPaid, { orderId: id });
    return tx.manager.save(OrderEntity, { ...order, status: 'PAID', paidAt: ctx.now() });
  });
}
