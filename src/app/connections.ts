import type { Connections } from '../intake/index.js';
import type { Config } from '../platform/index.js';
import { EnvironmentConnection, ProxyConnection } from '../sources/connections/index.js';
import type { ConnectionOptions, HostGate, ProxySettings } from '../sources/connections/index.js';

/** One connection for each way out. They share a gate, so a host is treated politely whichever way is taken. */
export class ConnectionPool implements Connections {
  readonly straight: EnvironmentConnection;
  private readonly options: ConnectionOptions;
  /** By their settings. Those of a changed or deleted proxy need no closing, since idle sockets close themselves. */
  private readonly proxied = new Map<string, ProxyConnection>();

  constructor({ allowHosts, proxyVariables }: Config, hostGate: HostGate) {
    this.options = { allowHosts, hostGate };
    this.straight = new EnvironmentConnection(proxyVariables, this.options);
  }

  through(proxy: ProxySettings): ProxyConnection {
    const key = JSON.stringify(proxy);
    const connection = this.proxied.get(key) ?? new ProxyConnection(proxy, this.options);
    this.proxied.set(key, connection);
    return connection;
  }

  async close(): Promise<void> {
    await Promise.all([this.straight, ...this.proxied.values()].map((connection) => connection.close()));
  }
}
