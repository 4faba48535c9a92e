import type Stripe from 'stripe';
import { messageOf, Refusal, type Context } from '../../platform/index.js';
import { OrderEntity } from './order.entity.js';
import type { PaymentProvider } from './payment-provider.js';
import { settleOrder } from './settle-order.js';

const clientCache = (): { client?: Stripe } => ({});

// Loaded on first use: the library is large, and most commands never need it.
async function stripeOf(ctx: Context): Promise<Stripe> {
  const settings = ctx.config.stripe;
  if (!settings) throw new Refusal('NOT_FOUND', 'Card payments are not set up on this server.');
  const { default: Client } = await import('stripe');
  const { hostname, port, protocol } = new URL(settings.apiUrl);
  const isPlain = protocol === 'http:';
  return (ctx.shared(clientCache).client ??= new Client(settings.secretKey, {
    host: hostname,
    port: port || (isPlain ? 80 : 443),
    protocol: isPlain ? 'http' : 'https',
    timeout: 20_000,
    telemetry: false,
  }));
}

/** Stripe's own message can quote the key, so it goes to the log and not to the buyer. */
async function askStripe<Answer>(ctx: Context, ask: (stripe: Stripe) => Promise<Answer>): Promise<Answer> {
  const stripe = await stripeOf(ctx);
  try {
    return await ask(stripe);
  } catch (err) {
    ctx.log.error({ err }, 'Stripe refused a request or could not be reached.');
    throw new Refusal('CONFLICT', 'The card payment service did not accept the request. Try again later.');
  }
}

export const stripeCheckout: PaymentProvider = {
  isAvailable: (ctx) => ctx.config.stripe !== undefined,

  async start(ctx, order, { email, returnUrl }) {
    const price = {
      currency: order.currency.toLowerCase(),
      unit_amount: order.amount,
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
    const session = await askStripe(ctx, (stripe) =>
      stripe.checkout.sessions.create(checkout, { idempotencyKey }),
    );
    return { reference: session.id, checkoutUrl: session.url };
  },

  async cancel(ctx, reference) {
    await askStripe(ctx, (stripe) => stripe.checkout.sessions.expire(reference));
  },
};

/** Events repeat and come in any order; each only ever moves an order towards paid, or closes an unpaid one. */
export async function receiveStripeEvent(ctx: Context, body: Buffer, signature: string): Promise<void> {
  const event = await verify(ctx, body, signature);
  if (!event.type.startsWith('checkout.session.')) return;
  const session = event.data.object as Stripe.Checkout.Session;
  // The same Stripe account may sell other things.
  const order = await ctx.db.manager.findOneBy(OrderEntity, {
    method: 'CARD',
    reference: String(session.id),
  });
  if (!order) return;

  if (event.type === 'checkout.session.expired' || event.type === 'checkout.session.async_payment_failed') {
    await ctx.db.manager.update(OrderEntity, { id: order.id, status: 'PENDING' }, { status: 'CANCELLED' });
  } else if (session.payment_status === 'paid') {
    await settleOrder(ctx, order.id);
  }
}

async function verify(ctx: Context, body: Buffer, signature: string): Promise<Stripe.Event> {
  const stripe = await stripeOf(ctx);
  try {
    return stripe.webhooks.constructEvent(body, signature, ctx.config.stripe?.webhookSecret ?? '');
  } catch (error) {
    throw new Refusal('BAD_USER_INPUT', `The event is not from Stripe: ${messageOf(error).split('\n')[0]}`);
  }
}
