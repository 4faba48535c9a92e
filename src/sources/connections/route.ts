import type { Socket } from 'node:net';
import type { Agent, buildConnector, Dispatcher } from 'undici';
import type { WebRequest } from '../connection.js';
import type { AddressGuard } from './address-guard.js';
import { portOf } from './addresses.js';
import { explainFailure } from './failures.js';
import { undici } from './undici.js';

/** One request of a redirect chain. */
export interface Hop {
  /** Without a login or a fragment. */
  url: URL;
  method: NonNullable<WebRequest['method']>;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: string;
}

/** How a single request reaches its server: straight, or through one proxy. */
export interface Route {
  send(hop: Hop, signal: AbortSignal): Promise<Dispatcher.ResponseData>;
  close(): Promise<void>;
}

export interface Limits {
  timeoutMs: number;
  maxBytes: number;
}

export function clientOptions({ maxBytes }: Limits): Agent.Options {
  const maxResponseSize = Math.min(Math.floor(maxBytes), Number.MAX_SAFE_INTEGER);
  // The connection keeps one deadline for the whole request; undici's own would cut a longer one short.
  return { headersTimeout: 0, bodyTimeout: 0, maxResponseSize };
}

function routeOver(connect: buildConnector.connector, limits: Limits): Route {
  let agent: Agent | undefined;
  return {
    send({ url, ...request }, signal) {
      agent ??= new (undici().Agent)({ ...clientOptions(limits), connect });
      return agent.request({ ...request, origin: url.origin, path: url.pathname + url.search, signal });
    },
    close: async () => agent?.destroy(),
  };
}

export function straightRoute(guard: AddressGuard, limits: Limits): Route {
  return routeOver((target, callback) => {
    // A connector per socket, because the allow list knows ports and a lookup is not told the port.
    undici().buildConnector({ timeout: limits.timeoutMs, lookup: guard.lookupFor(portOf(target)) })(
      target,
      callback,
    );
  }, limits);
}

/** Speaks to servers over sockets that a proxy has joined to them. A failure to open one is the proxy's. */
export function tunnelRoute(
  proxyName: string,
  openTunnel: (target: buildConnector.Options) => Promise<Socket>,
  limits: Limits,
): Route {
  const startTls = undici().buildConnector({ timeout: limits.timeoutMs });
  return routeOver((target, callback) => {
    openTunnel(target)
      .then((httpSocket) =>
        target.protocol === 'https:'
          ? startTls({ ...target, httpSocket }, callback)
          : callback(null, httpSocket),
      )
      .catch((error: unknown) => callback(explainFailure(error, proxyName), null));
  }, limits);
}
