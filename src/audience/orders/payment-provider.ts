import type { Context } from '../../platform/index.js';
import type { Order } from './order.entity.js';

export interface Payment {
  /** Unique among all orders. */
  reference: string;
  /** Where the buyer goes to pay, if anywhere. */
  checkoutUrl: string | null;
}

/** One way to pay. When the money has come, it or a moderator calls `settleOrder`. */
export interface PaymentProvider {
  isAvailable(ctx: Context): boolean;
  /** Safe to repeat for one order, even at once. */
  start(ctx: Context, order: Order, buyer: { email: string; returnUrl: string }): Promise<Payment>;
  /** Makes a started payment impossible, where the provider can. */
  cancel(ctx: Context, reference: string): Promise<void>;
}
