import type { Dispatcher } from 'undici';
import type { WebRequest } from '../connection.js';

/** One request of a redirect chain. */
export interface Hop {
  /** Without a login or a fragment. */
  url: URL;
  method: NonNullable<WebRequest['method']>;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: string;
}

/** How a single request reaches its server: all that differs between kinds of connection. */
export interface Route {
  send(hop: Hop, signal: AbortSignal): Promise<Dispatcher.ResponseData>;
  close(): Promise<void>;
}

/** The connection keeps one deadline for the whole request; undici's own would cut a longer one short. */
export const NO_PARTIAL_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

export function dispatchOptions(
  { url, method, headers, body }: Hop,
  signal: AbortSignal,
): Dispatcher.RequestOptions {
  return { origin: url.origin, path: url.pathname + url.search, method, headers, body, signal };
}
