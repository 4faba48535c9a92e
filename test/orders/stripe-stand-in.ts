import { createHmac } from 'node:crypto';
import { text } from 'node:stream/consumers';
import supertest from 'supertest';
import { serve } from '../support/loopback.js';

const SECRET_KEY = 'sk_test_sample';
const WEBHOOK_SECRET = 'whsec_sample';
const AMOUNT = 'line_items[0][price_data][unit_amount]';
const CURRENCY = 'line_items[0][price_data][currency]';
const REQUIRED = ['mode', 'success_url', 'line_items[0][quantity]', AMOUNT, CURRENCY];

// From https://docs.stripe.com/currencies, in Stripe's units.
const MINIMUMS = { eur: 50, usd: 50, huf: 17_500, jpy: 50 };
const MULTIPLES = { isk: 100, ugx: 100, bhd: 10, jod: 10, kwd: 10, omr: 10, tnd: 10 };
const UNSUPPORTED = ['iqd', 'irr', 'kpw', 'lyd', 'syp'];

interface Session {
  id: string;
  form: URLSearchParams;
  status: 'open' | 'complete' | 'expired';
  /** There is none until the buyer pays. */
  intent?: { id: string; status: 'succeeded' | 'processing' | 'requires_payment_method' };
  isRefunded?: boolean;
  disputeStatus?: string;
}

type Reply = [status: number, body: object];

const FAILURE: Reply = [500, { error: { type: 'api_error', message: 'Something went wrong' } }];

function refusal(status: number, message: string, details: object = {}): Reply {
  return [status, { error: { type: 'invalid_request_error', message, ...details } }];
}

/** As much of Stripe's API as Gleaner uses, with its rules on keys, amounts, sessions and idempotency. */
export async function startStripe() {
  const sessions: Session[] = [];
  const firstAnswers = new Map<unknown, { form: string; reply: Reply }>();
  const health = { isFailing: false };

  function chargeOf({ id, intent, isRefunded = false, disputeStatus }: Session) {
    return { id: `ch_${id}`, payment_intent: intent?.id, refunded: isRefunded, disputed: !!disputeStatus };
  }

  function disputeOf({ id, intent, disputeStatus }: Session) {
    return { id: `du_${id}`, charge: `ch_${id}`, payment_intent: intent?.id, status: disputeStatus };
  }

  function show(session: Session, isExpanded = false) {
    const { id, status, intent } = session;
    const expanded = intent && { ...intent, latest_charge: chargeOf(session) };
    return {
      id,
      status,
      url: status === 'open' ? `${origin}/checkout/${id}` : null,
      payment_status: intent?.status === 'succeeded' ? 'paid' : 'unpaid',
      payment_intent: (isExpanded ? expanded : intent?.id) ?? null,
    };
  }

  function create(form: URLSearchParams): Reply {
    if (!REQUIRED.every((name) => form.has(name))) return refusal(400, 'Missing required param');
    const [amount, currency] = [Number(form.get(AMOUNT)), form.get(CURRENCY)!];
    if (UNSUPPORTED.includes(currency)) return refusal(400, 'Invalid currency', { param: CURRENCY });
    if (amount % (MULTIPLES[currency] ?? 1) !== 0) return refusal(400, 'Invalid amount', { param: AMOUNT });
    if (amount < (MINIMUMS[currency] ?? 1)) return refusal(400, 'Too small', { code: 'amount_too_small' });
    if (amount > 99_999_999) return refusal(400, 'Too large', { code: 'amount_too_large' });
    sessions.push({ id: `cs_test_${sessions.length}`, form, status: 'open' });
    return [200, show(sessions.at(-1)!)];
  }

  /** A key keeps its first answer, even a failure, and refuses other parameters. */
  function createOnce(key: unknown, form: string): Reply {
    const reply = (): Reply => (health.isFailing ? FAILURE : create(new URLSearchParams(form)));
    if (!firstAnswers.has(key)) firstAnswers.set(key, { form, reply: reply() });
    const first = firstAnswers.get(key)!;
    return first.form === form
      ? first.reply
      : refusal(400, 'Other parameters', { type: 'idempotency_error' });
  }

  function answer({ pathname, searchParams }: URL): Reply {
    if (health.isFailing) return FAILURE;
    const ofIntent = sessions.filter(({ intent }) => intent?.id === searchParams.get('payment_intent'));
    if (pathname === '/v1/checkout/sessions') {
      return [200, { data: ofIntent.map((session) => show(session)) }];
    }
    if (pathname === '/v1/disputes') {
      return [200, { data: ofIntent.filter((session) => session.disputeStatus).map(disputeOf) }];
    }
    const [, id, isExpiring] = /^\/v1\/checkout\/sessions\/(\w+)(\/expire)?$/.exec(pathname) ?? [];
    if (!id) return refusal(404, 'Unrecognized request URL');
    const session = sessions.find((one) => one.id === id);
    if (!session) return refusal(404, 'No such checkout.session', { code: 'resource_missing' });
    if (isExpiring && session.status !== 'open') return refusal(400, 'Only an open session can be expired');
    if (isExpiring) session.status = 'expired';
    return [200, show(session, searchParams.get('expand[0]') === 'payment_intent.latest_charge')];
  }

  const origin: string = await serve(async (request, response) => {
    const url = new URL(request.url!, origin);
    // The page that a buyer's browser is sent to.
    if (!url.pathname.startsWith('/v1/')) {
      return response.setHeader('content-type', 'text/plain').end('Stand-in checkout');
    }
    const form = await text(request);
    const reply = ([status, body]: Reply) =>
      response.writeHead(status, { 'stripe-should-retry': 'false' }).end(JSON.stringify(body));
    if (request.headers.authorization !== `Bearer ${SECRET_KEY}`) {
      return reply(refusal(401, 'Invalid API Key'));
    }
    const isCreating = request.method === 'POST' && url.pathname === '/v1/checkout/sessions';
    reply(isCreating ? createOnce(request.headers['idempotency-key'], form) : answer(url));
  });

  /** Sends Gleaner a signed event, and returns the status of its answer. */
  async function send(
    gleaner: string,
    type: string,
    object: object,
    { secret = WEBHOOK_SECRET, age = 0 } = {},
  ) {
    const body = JSON.stringify({ object: 'event', type, data: { object } });
    const time = Math.floor(Date.now() / 1000) - age;
    const signature = createHmac('sha256', secret).update(`${time}.${body}`).digest('hex');
    const request = supertest(gleaner).post('/payments/stripe').type('json');
    return (await request.set('Stripe-Signature', `t=${time},v1=${signature}`).send(body)).status;
  }

  return {
    sessions,
    health,
    settings: {
      STRIPE_API_URL: origin,
      STRIPE_SECRET_KEY: SECRET_KEY,
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
    },
    show,
    chargeOf,
    disputeOf,
    send,
    notify: (gleaner: string, type: string, session: object, options?: { secret?: string; age?: number }) =>
      send(gleaner, `checkout.session.${type}`, session, options),
    /** The buyer completes the page. No event is sent. */
    pay(id: string, status: 'succeeded' | 'processing' = 'succeeded'): Session {
      const session = sessions.find((one) => one.id === id && one.status === 'open')!;
      return Object.assign(session, { status: 'complete', intent: { id: `pi_${id}`, status } });
    },
    lastAmount: () => Number(sessions.at(-1)!.form.get(AMOUNT)),
  };
}
