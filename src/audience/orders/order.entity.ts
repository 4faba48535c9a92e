import { EntitySchema } from 'typeorm';
import { defineEvent, idColumn, referenceTo } from '../../platform/index.js';

export type OrderStatus = 'PENDING' | 'PAID' | 'CANCELLED' | 'REFUNDED' | 'DISPUTED';
export type PaymentMethod = 'CARD' | 'INVOICE';

/** It records what was bought and for how much, and outlives the buyer's account and the thing itself. */
export interface Order {
  id: string;
  userId: string | null;
  articleId: string | null;
  periodicalId: string | null;
  title: string;
  amount: number;
  currency: string;
  method: PaymentMethod;
  status: OrderStatus;
  /** The payment provider's name for this payment. */
  reference: string | null;
  checkoutUrl: string | null;
  /** A moderator's words on how to pay this invoice, in place of the server's own. */
  instructions: string | null;
  /** What the provider's refunds and disputes refer to. */
  paymentId: string | null;
  /** When to ask the provider about it next, if ever. */
  checkAt: Date | null;
  createdAt: Date;
  paidAt: Date | null;
  mailedAt: Date | null;
}

export const OrderEntity = new EntitySchema<Order>({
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
    method: { type: 'text' },
    status: { type: 'text' },
    reference: { type: 'text', nullable: true, unique: true },
    checkoutUrl: { type: 'text', nullable: true },
    instructions: { type: 'text', nullable: true },
    paymentId: { type: 'text', nullable: true },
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

export const orderPlaced = defineEvent<{ orderId: string }>('order placed');
export const orderPaid = defineEvent<{ orderId: string }>('order paid');
