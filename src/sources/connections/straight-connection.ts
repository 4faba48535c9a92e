import { Agent, buildConnector } from 'undici';
import type { AddressGuard } from './address-guard.js';
import { portOf } from './addresses.js';
import { dispatchOptions, NO_PARTIAL_TIMEOUTS, type Route } from './route.js';
import { RoutedConnection, type ConnectionOptions } from './routed-connection.js';

/** Talks to each server itself. */
export class StraightConnection extends RoutedConnection {
  constructor(options: ConnectionOptions = {}) {
    super(options, straightRoute);
  }
}

export function straightRoute(guard: AddressGuard, timeoutMs: number): Route {
  const agent = new Agent({
    ...NO_PARTIAL_TIMEOUTS,
    // A connector per socket, because the allow list knows ports and a lookup is not told the port.
    connect: (target, callback) =>
      buildConnector({ timeout: timeoutMs, lookup: guard.lookupFor(portOf(target)) })(target, callback),
  });
  return {
    send: (hop, signal) => agent.request(dispatchOptions(hop, signal)),
    close: () => agent.destroy(),
  };
}
