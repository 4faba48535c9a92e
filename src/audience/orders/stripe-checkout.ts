import type Stripe from 'stripe';
import { formatMoney } from '../../articles/index.js';
import { Refusal } from '../../platform/index.js';
import type { Order } from './order.entity.js';
import type { Outcome, PaymentProvider, PaymentState } from './payment-provider.js';
import { toStripeAmount } from './stripe-amounts.js';
import { askStripe } from './stripe-client.js';

const UNKNOWN: PaymentState = { outcome: 'unknown' };
const ABANDONED: PaymentState = { outcome: 'abandoned' };

export const stripeCheckout: PaymentProvider = {
  isAvailable: (ctx) => ctx.config.stripe !== undefined,

  async start(ctx, order, { email, returnUrl }) {
    const price = {
      currency: order.currency.toLowerCase(),
      unit_amount:
        toStripeAmount(order) ?? refusePrice(order, 'has more decimals than a card payment can have'),
      product_data: { name: order.title.slice(0, 250).toWellFormed() || 'Untitled' },
    };
    const checkout = {
      mode: 'payment' as const,
      line_items: [{ price_data: price, quantity: 1 }],
      client_reference_id: order.id,
      customer_email: email,
      success_url: returnUrl,
      cancel_url: returnUrl,
    };
    // The time keeps apart the orders of two installations that share a Stripe account.
    const idempotencyKey = `order-${order.id}-${order.createdAt.getTime()}`;
    const session = await askStripe(
      ctx,
      (stripe) => stripe.checkout.sessions.create(checkout, { idempotencyKey }),
      // The limits depend on the account's own currency and country, so only Stripe knows them.
      ({ code, param }) => {
        if (code === 'amount_too_small') refusePrice(order, 'is under the minimum for a card payment');
        if (code === 'amount_too_large') refusePrice(order, 'is over the maximum for a card payment');
        if (param?.includes('currency')) refusePrice(order, 'is in a currency that cannot be paid by card');
        return undefined;
      },
    );
    return { reference: session.id, checkoutUrl: session.url };
  },

  async check(ctx, reference) {
    if (!ctx.config.stripe) return UNKNOWN;
    return askStripe(
      ctx,
      (stripe) => readPayment(stripe, reference),
      // The session is another account's, or was made with a test key.
      ({ code }) => (code === 'resource_missing' ? UNKNOWN : undefined),
    );
  },

  async cancel(ctx, reference) {
    if (!ctx.config.stripe) return ABANDONED;
    const state = await askStripe(
      ctx,
      (stripe) => stripe.checkout.sessions.expire(reference).then(() => ABANDONED),
      // Only an open session can be expired.
      () => stripeCheckout.check(ctx, reference),
    );
    return state.outcome === 'unknown' ? ABANDONED : state;
  },
};

function refusePrice(order: Order, fault: string): never {
  throw new Refusal('CONFLICT', `${formatMoney(order)} ${fault}. Order it by invoice.`);
}

async function readPayment(stripe: Stripe, reference: string): Promise<PaymentState> {
  const session = await stripe.checkout.sessions.retrieve(reference, {
    expand: ['payment_intent.latest_charge'],
  });
  const intent = session.payment_intent as Stripe.PaymentIntent | null;
  const charge = intent?.latest_charge as Stripe.Charge | null | undefined;
  const paymentId = paymentIdOf(session);
  if (session.payment_status !== 'paid') return { outcome: outcomeOfUnpaid(session, intent), paymentId };
  if (charge?.refunded) return { outcome: 'refunded', paymentId };
  if (!charge?.disputed) return { outcome: 'paid', paymentId };
  const disputes = await stripe.disputes.list({ payment_intent: paymentId });
  return { outcome: outcomeOfDisputes(disputes.data), paymentId };
}

export function paymentIdOf({
  payment_intent: intent,
}: Pick<Stripe.Charge, 'payment_intent'>): string | undefined {
  return typeof intent === 'string' ? intent : intent?.id;
}

function outcomeOfUnpaid({ status }: Stripe.Checkout.Session, intent: Stripe.PaymentIntent | null): Outcome {
  if (status === 'open') return 'open';
  // A completed session stays so when its bank debit fails.
  const hasFailed = intent?.status === 'requires_payment_method' || intent?.status === 'canceled';
  return status === 'expired' || hasFailed ? 'abandoned' : 'under way';
}

export function outcomeOfDisputes(disputes: Stripe.Dispute[]): Outcome {
  // A warning is a bank's inquiry, which takes no money.
  const leavesMoney = ({ status }: Stripe.Dispute): boolean => /^(won|prevented|warning_)/.test(status);
  return disputes.every(leavesMoney) ? 'upheld' : 'disputed';
}
