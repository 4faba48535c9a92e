// Asks an order's provider, and records its answer.
import { Refusal, type Context } from '../../platform/index.js';
import { invoices } from './invoices.js';
import type { Order, PaymentMethod } from './order.entity.js';
import type { Outcome, PaymentProvider, PaymentState } from './payment-provider.js';
import { recordPayment } from './record-payment.js';
import { stripeCheckout } from './stripe-checkout.js';

/** In order of preference. */
export const PROVIDERS: Record<PaymentMethod, PaymentProvider> = { CARD: stripeCheckout, INVOICE: invoices };

export function paymentMethods(ctx: Context): PaymentMethod[] {
  return (Object.keys(PROVIDERS) as PaymentMethod[]).filter((method) => PROVIDERS[method].isAvailable(ctx));
}

export async function checkPayment(ctx: Context, order: Order): Promise<{ order: Order; outcome: Outcome }> {
  const { method, reference } = order;
  const state: PaymentState = reference
    ? await PROVIDERS[method].check(ctx, reference)
    : { outcome: 'unknown' };
  return { order: await recordPayment(ctx, order, state), outcome: state.outcome };
}

/** The order comes back paid if the money was quicker. */
export async function cancelPayment(ctx: Context, order: Order): Promise<Order> {
  const { id, method, reference } = order;
  const state: PaymentState = reference
    ? await PROVIDERS[method].cancel(ctx, reference)
    : { outcome: 'abandoned' };
  const ended = await recordPayment(ctx, order, state);
  if (ended.status !== 'PENDING') return ended;
  throw new Refusal('CONFLICT', `The payment for order ${id} is under way. Wait until it arrives or fails.`);
}
