import {
  defineEntity,
  defineEvent,
  holding,
  idColumn,
  referenceTo,
  type RowOf,
} from '../../platform/index.js';

export type OrderStatus = 'PENDING' | 'PAID' | 'CANCELLED' | 'REFUNDED' | 'DISPUTED';
export type PaymentMethod = 'CARD' | 'INVOICE';

/** It records what was bought and for how much, and outlives the buyer's account and the thing itself. */
export const OrderEntity = defineEntity({
  name: 'Order',
  tableName: 'orders',
  columns: {
    id: idColumn,
    userId: referenceTo('User', 'SET NULL'),
    articleId: referenceTo('Article', 'SET NULL'),
    periodicalId: referenceTo('Periodical', 'SET NULL'),
    title: { type: 'text' },
    amount: { type: 'integer' },
    currency: { type: 'text' },
    method: holding<PaymentMethod>({ type: 'text' }),
    status: holding<OrderStatus>({ type: 'text' }),
    /** The payment provider's name for this payment. */
    reference: { type: 'text', nullable: true, unique: true },
    checkoutUrl: { type: 'text', nullable: true },
    /** A moderator's words on how to pay this invoice, in place of the server's own. */
    instructions: { type: 'text', nullable: true },
    /** What the provider's refunds and disputes refer to. */
    paymentId: { type: 'text', nullable: true },
    /** When to ask the provider about it next, if ever. */
    checkAt: { type: 'timestamptz', nullable: true },
    createdAt: { type: 'timestamptz' },
    paidAt: { type: 'timestamptz', nullable: true },
    mailedAt: { type: 'timestamptz', nullable: true },
  },
  indices: [
    { columns: ['userId'] },
    { columns: ['articleId'] },
    { columns: ['status'] },
    { columns: ['paymentId'] },
    { columns: ['checkAt'] },
  ],
});

export type Order = RowOf<typeof OrderEntity>;

export const orderPlaced = defineEvent<{ orderId: string }>('order placed');
export const orderPaid = defineEvent<{ orderId: string }>('order paid');
