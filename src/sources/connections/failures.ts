import { SourceError } from '../source-error.js';
import { undici } from './undici.js';

const CLOSED = 'closed the connection before the reply was complete';

const CAUSES: Record<string, string> = {
  ENOTFOUND: 'was not found in DNS',
  EAI_AGAIN: 'could not be looked up: DNS did not answer',
  ECONNREFUSED: 'refused the connection',
  EHOSTUNREACH: 'cannot be reached: there is no route to it',
  ENETUNREACH: 'cannot be reached: there is no route to its network',
  ECONNRESET: CLOSED,
  EPIPE: CLOSED,
  UND_ERR_SOCKET: CLOSED,
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: CLOSED,
  CERT_HAS_EXPIRED: 'has an expired TLS certificate',
  ERR_TLS_CERT_ALTNAME_INVALID: 'has a TLS certificate made for another name',
  UND_ERR_INVALID_ARG: 'was not asked: a request header has an invalid name or value',
  UND_ERR_NOT_SUPPORTED: 'was not asked: a request header is not supported',
};

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';
}

/** Whether the error can mean that a kept-alive socket had been closed by the other side. */
export function isDroppedSocket(error: unknown): boolean {
  if (error instanceof undici().errors.SocketError) return (error.socket?.bytesRead ?? 0) > 0;
  return codeOf(error) === 'ECONNRESET' || codeOf(error) === 'EPIPE';
}

/**
 * Puts a network error into words about `peer`, a host or "The proxy …".
 * The error's own message is left out, since we cannot vouch that it holds no secret.
 */
export function explainFailure(error: unknown, peer: string): SourceError {
  if (error instanceof SourceError) return error;
  const code = codeOf(error);
  const options = { cause: error };
  if (code === 'ETIMEDOUT' || code === 'UND_ERR_CONNECT_TIMEOUT') {
    return new SourceError('TIMED_OUT', `${peer} timed out while connecting.`, options);
  }
  if (code === 'UND_ERR_HEADERS_OVERFLOW') {
    return new SourceError('TOO_LARGE', `${peer} sent headers that are too large.`, options);
  }
  if (error instanceof Error && error.name === 'HTTPParserError') {
    return new SourceError('BAD_REPLY', `${peer} sent a reply that is cut short or not valid HTTP.`, options);
  }
  return new SourceError('UNREACHABLE', `${peer} ${CAUSES[code] ?? otherCause(code)}.`, options);
}

function otherCause(code: string): string {
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) return `has a TLS certificate that is not trusted (${code})`;
  if (/SSL|TLS|EPROTO/.test(code)) return `failed the TLS handshake (${code})`;
  return `could not be reached (${code || 'unknown error'})`;
}

/** Why the caller's own signal ended a request. */
export function explainAbort(reason: unknown, host: string): SourceError {
  return reason instanceof Error && reason.name === 'TimeoutError'
    ? new SourceError('TIMED_OUT', `The request to ${host} timed out.`)
    : new SourceError('UNREACHABLE', `The request to ${host} was cancelled.`);
}
