import type { Context, Mail } from '../../platform/index.js';
import type { Order } from './order.entity.js';

export interface Payment {
  /** Unique among all orders. */
  reference: string;
  /** Where the buyer goes to pay, if anywhere. */
  checkoutUrl: string | null;
  /** Sent once, however often the payment is started. */
  mail?: Mail;
}

export type Outcome =
  /** The provider cannot tell, so a moderator's word counts. */
  | 'unknown'
  /** The buyer can still pay. */
  | 'open'
  /** The buyer has sent the money, and a bank has yet to confirm it. */
  | 'under way'
  | 'abandoned'
  | 'paid'
  | 'disputed'
  /** Paid, and no dispute stands against it. */
  | 'upheld'
  | 'refunded';

export interface PaymentState {
  outcome: Outcome;
  /** What the provider's refunds and disputes refer to. */
  paymentId?: string;
}

/** One way to pay. It changes no order itself: what it reports goes to `recordPayment`. */
export interface PaymentProvider {
  isAvailable(ctx: Context): boolean;
  /** Safe to repeat for one order, even at once. */
  start(ctx: Context, order: Order, buyer: { email: string; returnUrl: string }): Promise<Payment>;
  check(ctx: Context, reference: string): Promise<PaymentState>;
  /** Makes a started payment impossible where it still can, and tells how it has ended. */
  cancel(ctx: Context, reference: string): Promise<PaymentState>;
}
