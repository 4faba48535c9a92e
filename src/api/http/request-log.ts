import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from '../../platform/log.js';
import { requestSeconds } from '../../platform/metrics.js';

export const REQUEST_ID = 'x-request-id';

const USABLE_ID = /^[\w.=-]{1,128}$/;
const SLOW_SECONDS = 2;
// Other paths can hold tokens, so logs and metrics name only these beginnings.
const NAMED_ROUTES =
  /^\/(graphql|healthz|readyz|metrics|media|feed|sitemap|articles|import|export|periodicals)\b/;

/** The id that a proxy or client gave the request, or else a new one. */
function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers[REQUEST_ID];
  if (typeof given === 'string' && USABLE_ID.test(given)) return given;
  return (headers[REQUEST_ID] = randomUUID());
}

/** A log whose lines carry the request's id. */
export function logOfRequest(log: Logger, request: IncomingMessage): Logger {
  return log.child({ requestId: requestIdOf(request) });
}

/** Sends the request's id back and times the answer. A line for each would cost more than a cached reply does. */
export function observeRequest(log: Logger, request: IncomingMessage, response: ServerResponse): void {
  const requestId = requestIdOf(request);
  const start = performance.now();
  response.setHeader(REQUEST_ID, requestId);
  response.on('close', () => {
    const seconds = (performance.now() - start) / 1000;
    const route = NAMED_ROUTES.exec(request.url ?? '')?.[1] ?? 'other';
    // 499 is nginx's code for a client that left before the end.
    const status = response.writableFinished ? response.statusCode : 499;
    requestSeconds.observe({ route, status }, seconds);
    const level = seconds >= SLOW_SECONDS ? 'info' : 'debug';
    log[level](
      { requestId, method: request.method, route, status, ms: Math.round(seconds * 1000) },
      'A request ended.',
    );
  });
}
