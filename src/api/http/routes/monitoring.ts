import type { ServerResponse } from 'node:http';
import { isReady, METRICS_TYPE, readMetrics } from '../../../operations/index.js';
import type { Context } from '../../../platform/index.js';
import { sendJson } from '../http-replies.js';

interface MonitoringRoute {
  method: 'GET';
  path: RegExp;
  answer(ctx: Context, routed: { response: ServerResponse }): Promise<void> | void;
}

/** Served by the API, and at GLEANER_METRICS_PORT by any server or worker. */
export const monitoringRoutes: MonitoringRoute[] = [
  {
    method: 'GET',
    path: /^\/healthz$/,
    answer: (_, { response }) => sendJson(response, 200, { status: 'ok' }),
  },
  {
    method: 'GET',
    path: /^\/readyz$/,
    async answer(ctx, { response }) {
      if (await isReady(ctx)) sendJson(response, 200, { status: 'ready' });
      else sendJson(response, 503, { status: ctx.stopping.aborted ? 'stopping' : 'no database' });
    },
  },
  {
    method: 'GET',
    path: /^\/metrics$/,
    async answer(ctx, { response }) {
      const text = await readMetrics(ctx);
      response.writeHead(200, { 'content-type': METRICS_TYPE, 'cache-control': 'no-store' }).end(text);
    },
  },
];
