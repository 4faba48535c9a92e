import { receiveStripeEvent } from '../../../audience/orders/index.js';
import { sendJson } from '../http-replies.js';
import { readBody } from '../read-body.js';
import type { Route } from './route.js';

export const stripeRoute: Route = {
  method: 'POST',
  path: /^\/payments\/stripe$/,
  async answer(ctx, { request, response }) {
    await receiveStripeEvent(ctx, await readBody(request), String(request.headers['stripe-signature']));
    sendJson(response, 200, { received: true });
  },
};
