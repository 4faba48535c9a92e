import { createHmac } from 'node:crypto';
import { text } from 'node:stream/consumers';
import supertest from 'supertest';
import { serve } from '../support/loopback.js';

const SECRET_KEY = 'sk_test_sample';
const WEBHOOK_SECRET = 'whsec_sample';
const REQUIRED = ['mode', 'success_url', 'line_items[0][quantity]', 'line_items[0][price_data][unit_amount]'];

/** As much of Stripe's Checkout API as Gleaner uses, with its rules on keys, parameters and idempotency. */
export async function startStripe() {
  const sessions: { id: string; form: URLSearchParams; key: unknown; status: string }[] = [];
  const origin = await serve(async (request, response) => {
    // The page that a buyer's browser is sent to.
    if (request.method === 'GET') {
      return response.setHeader('content-type', 'text/plain').end('Stand-in checkout');
    }
    const form = new URLSearchParams(await text(request));
    const reply = (status: number, body: object) => response.writeHead(status).end(JSON.stringify(body));
    const refuse = (status: number, message: string) =>
      reply(status, { error: { type: 'invalid_request_error', message } });
    if (request.headers.authorization !== `Bearer ${SECRET_KEY}`) return refuse(401, 'Invalid API Key');

    const expired = sessions.find(({ id }) => request.url === `/v1/checkout/sessions/${id}/expire`);
    if (expired) return reply(200, Object.assign(expired, { status: 'expired' }));
    if (request.url !== '/v1/checkout/sessions') return refuse(404, 'Unrecognized request URL');
    if (!REQUIRED.every((name) => form.has(name))) return refuse(400, 'Missing required param');
    const key = request.headers['idempotency-key'];
    if (!sessions.some((session) => session.key === key)) {
      sessions.push({ id: `cs_test_${sessions.length}`, form, key, status: 'open' });
    }
    const { id } = sessions.find((session) => session.key === key)!;
    reply(200, { id, url: `${origin}/checkout/${id}` });
  });

  return {
    sessions,
    settings: {
      STRIPE_API_URL: origin,
      STRIPE_SECRET_KEY: SECRET_KEY,
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
    },
    /** Sends Gleaner a signed event, and returns the status of its answer. */
    async notify(gleaner: string, type: string, session: object, { secret = WEBHOOK_SECRET, age = 0 } = {}) {
      const body = JSON.stringify({
        object: 'event',
        type: `checkout.session.${type}`,
        data: { object: session },
      });
      const time = Math.floor(Date.now() / 1000) - age;
      const signature = createHmac('sha256', secret).update(`${time}.${body}`).digest('hex');
      const request = supertest(gleaner).post('/payments/stripe').type('json');
      return (await request.set('Stripe-Signature', `t=${time},v1=${signature}`).send(body)).status;
    },
  };
}
