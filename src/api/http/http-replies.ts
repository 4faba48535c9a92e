import type { ServerResponse } from 'node:http';
import { Refusal, refusalIfRaced, type RefusalCode } from '../../platform/index.js';
import type { Logger } from '../../platform/log.js';
import { explainUnavailability, formatError } from '../graphql/errors.js';

const JSON_TYPE = 'application/json; charset=utf-8';

const STATUS_OF_CODE: Record<RefusalCode, number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  RATE_LIMITED: 429,
};

/** A request that is wrong as HTTP, before GraphQL comes into it. */
export class HttpRefusal extends Refusal {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super('BAD_USER_INPUT', message);
  }
}

export function nothingServed(): Refusal {
  return new Refusal('NOT_FOUND', 'Nothing is served at this address. The API is at /graphql.');
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': JSON_TYPE, 'cache-control': 'no-store' });
  response.end(JSON.stringify(body));
}

/** Answers in the shape of a GraphQL error, so that clients handle every failure in one way. */
export function sendFailure(response: ServerResponse, error: unknown, log: Logger): void {
  const errors = [formatError(error, log)];
  if (response.headersSent) response.destroy();
  else sendJson(response, statusOf(error), { errors });
}

function statusOf(thrown: unknown): number {
  const error = refusalIfRaced(thrown);
  if (error instanceof HttpRefusal) return error.status;
  if (explainUnavailability(error)) return 503;
  return error instanceof Refusal ? STATUS_OF_CODE[error.code] : 500;
}
