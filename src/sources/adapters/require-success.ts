import { STATUS_CODES } from 'node:http';
import type { WebReply } from '../connection.js';
import { readDate } from '../dates/read-date.js';
import { SourceError, type SourceFault } from '../source-error.js';

type Meaning = [SourceFault, string];

const SERVER_FAILURE: Meaning = ['UNAVAILABLE', 'The source is unavailable'];
const OTHER_FAILURE: Meaning = ['BAD_REPLY', 'The source did not serve the request'];
const MEANINGS: Record<number, Meaning> = {
  401: ['CREDENTIALS_REFUSED', 'The source wants a login or key, or refused the one given'],
  403: ['BLOCKED', 'The source refused access'],
  404: ['BAD_REPLY', 'There is nothing at this address'],
  410: ['GONE', 'The source has been removed for good'],
  429: ['RATE_LIMITED', 'The source asked for fewer requests'],
};
// A mistaken header must not silence a source for good.
const MAX_WAIT_MS = 7 * 24 * 3_600_000;

export function readRetryAt(header: string | undefined, now: Date): Date | undefined {
  if (!header) return undefined;
  const isSeconds = /^\d+$/.test(header.trim());
  const time = isSeconds ? now.getTime() + Number(header) * 1000 : readDate(header)?.publishedAt.getTime();
  return time === undefined ? undefined : new Date(Math.min(time, now.getTime() + MAX_WAIT_MS));
}

/** None for 2xx. The message quotes no address, header or body, since each may hold a key. */
export function failureOfStatus({ status, headers }: WebReply, now = new Date()): SourceError | undefined {
  if (status >= 200 && status < 300) return undefined;
  const [fault, meaning] = MEANINGS[status] ?? (status >= 500 ? SERVER_FAILURE : OTHER_FAILURE);
  const statusLine = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  return new SourceError(fault, `${meaning} (${statusLine}).`, {
    retryAt: readRetryAt(headers['retry-after'], now),
  });
}

/** Throws for any status but 2xx. */
export function requireSuccess(reply: WebReply, now = new Date()): WebReply {
  const failure = failureOfStatus(reply, now);
  if (failure) throw failure;
  return reply;
}
