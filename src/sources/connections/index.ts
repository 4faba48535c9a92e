import { readProxyRules, type ProxyVariables } from './proxy-variables.js';
import { GuardedConnection, type ConnectionOptions } from './guarded-connection.js';
import type { ProxySettings } from './proxy-settings.js';

export { InProcessHostGate, REQUESTS_AT_ONCE, type HostGate } from './host-gate.js';
export type { ConnectionOptions, ProxySettings };

/** Talks to each server itself. */
export class StraightConnection extends GuardedConnection {}

/** Goes through an HTTP or SOCKS5 proxy. */
export class ProxyConnection extends GuardedConnection {
  constructor(proxy: ProxySettings, options?: ConnectionOptions) {
    super(options, [{ proxy, covers: () => true }]);
  }
}

/** Goes straight, or through the proxy that the environment names. */
export class EnvironmentConnection extends GuardedConnection {
  constructor(variables: ProxyVariables, options?: ConnectionOptions) {
    super(options, readProxyRules(variables));
  }
}
