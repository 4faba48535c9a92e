import type Stripe from 'stripe';
import { Refusal, type Context } from '../../platform/index.js';

const clientCache = (): { client?: Stripe } => ({});

// Loaded on first use: the library is large, and most commands never need it.
export async function stripeOf(ctx: Context): Promise<Stripe> {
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

/**
 * `ifInvalid` may answer for a request that Stripe finds invalid. Stripe's own message can quote the key, so it goes
 * to the log and not to the buyer.
 */
export async function askStripe<Answer>(
  ctx: Context,
  ask: (stripe: Stripe) => Promise<Answer>,
  ifInvalid?: (error: { code?: string; param?: string }) => Answer | Promise<Answer> | undefined,
): Promise<Answer> {
  const stripe = await stripeOf(ctx);
  try {
    return await ask(stripe);
  } catch (err) {
    const answer =
      err instanceof stripe.errors.StripeInvalidRequestError ? await ifInvalid?.(err) : undefined;
    if (answer !== undefined) return answer;
    ctx.log.error({ err }, 'Stripe refused a request or could not be reached.');
    throw new Refusal('CONFLICT', 'The card payment service did not accept the request. Try again later.');
  }
}
