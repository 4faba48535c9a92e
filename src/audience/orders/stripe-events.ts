import type Stripe from 'stripe';
import { messageOf, Refusal, type Context } from '../../platform/index.js';
import { OrderEntity, type Order } from './order.entity.js';
import type { Outcome } from './payment-provider.js';
import { recordPayment } from './record-payment.js';
import { outcomeOfDisputes, paymentIdOf } from './stripe-checkout.js';
import { askStripe, stripeOf } from './stripe-client.js';

/** Events about other things that the same Stripe account sells are passed over. */
export async function receiveStripeEvent(ctx: Context, body: Buffer, signature: string): Promise<void> {
  const event = await verify(ctx, body, signature);
  switch (event.type) {
    case 'checkout.session.completed':
    case 'checkout.session.async_payment_succeeded': {
      const session = event.data.object;
      return recordSession(ctx, session, session.payment_status === 'paid' ? 'paid' : 'under way');
    }
    case 'checkout.session.expired':
    case 'checkout.session.async_payment_failed':
      return recordSession(ctx, event.data.object, 'abandoned');
    case 'charge.refunded':
      // After a partial refund it is false.
      if (event.data.object.refunded) await recordCharge(ctx, event.data.object, 'refunded');
      return;
    case 'charge.dispute.created':
    case 'charge.dispute.updated':
    case 'charge.dispute.closed':
      return recordCharge(ctx, event.data.object, outcomeOfDisputes([event.data.object]));
    default:
      return;
  }
}

async function recordSession(
  ctx: Context,
  session: Stripe.Checkout.Session,
  outcome: Outcome,
): Promise<void> {
  const order = await findOrderOfSession(ctx, session);
  if (order) await recordPayment(ctx, order, { outcome, paymentId: paymentIdOf(session) });
}

async function recordCharge(
  ctx: Context,
  subject: Stripe.Charge | Stripe.Dispute,
  outcome: Outcome,
): Promise<void> {
  const paymentId = paymentIdOf(subject);
  const order = paymentId && (await findOrderOfPayment(ctx, paymentId));
  if (!order) return;
  await recordPayment(ctx, order, { outcome, paymentId });
  // A dispute's events can overtake each other, so Stripe has the last word.
  await ctx.db.manager.update(OrderEntity, order.id, { checkAt: ctx.now() });
}

function findOrderOfSession(ctx: Context, session: Stripe.Checkout.Session): Promise<Order | null> {
  return ctx.db.manager.findOneBy(OrderEntity, { method: 'CARD', reference: String(session.id) });
}

async function findOrderOfPayment(ctx: Context, paymentId: string): Promise<Order | null> {
  const order = await ctx.db.manager.findOneBy(OrderEntity, { paymentId });
  if (order) return order;
  // The news of the payment itself may not have come.
  const sessions = await askStripe(ctx, (stripe) =>
    stripe.checkout.sessions.list({ payment_intent: paymentId }),
  );
  const [session] = sessions.data;
  return session ? findOrderOfSession(ctx, session) : null;
}

async function verify(ctx: Context, body: Buffer, signature: string): Promise<Stripe.Event> {
  const stripe = await stripeOf(ctx);
  try {
    return stripe.webhooks.constructEvent(body, signature, ctx.config.stripe?.webhookSecret ?? '');
  } catch (error) {
    throw new Refusal('BAD_USER_INPUT', `The event is not from Stripe: ${messageOf(error).split('\n')[0]}`);
  }
}
