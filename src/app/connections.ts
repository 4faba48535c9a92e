import { isDeepStrictEqual } from 'node:util';
import type { Connections, ProxyAccess } from '../intake/index.js';
import type { Config } from '../platform/index.js';
import {
  EnvironmentConnection,
  ProxyConnection,
  type ConnectionOptions,
  type HostGate,
} from '../sources/connections/index.js';

/** One connection for each way out. They share a gate, so a host is treated politely whichever way is taken. */
export class ConnectionPool implements Connections {
  readonly straight: EnvironmentConnection;
  private readonly options: ConnectionOptions;
  private readonly byProxy = new Map<string, { proxy: ProxyAccess; connection: ProxyConnection }>();

  constructor(
    { allowHosts, proxyVariables }: Pick<Config, 'allowHosts' | 'proxyVariables'>,
    hostGate: HostGate,
  ) {
    this.options = { allowHosts, hostGate };
    this.straight = new EnvironmentConnection(proxyVariables, this.options);
  }

  through(proxy: ProxyAccess): ProxyConnection {
    const known = this.byProxy.get(proxy.id);
    if (known && isDeepStrictEqual(known.proxy, proxy)) return known.connection;
    void this.closeProxy(proxy.id);
    const connection = new ProxyConnection(proxy, this.options);
    this.byProxy.set(proxy.id, { proxy, connection });
    return connection;
  }

  async closeProxy(id: string): Promise<void> {
    const known = this.byProxy.get(id);
    this.byProxy.delete(id);
    await known?.connection.close();
  }

  async close(): Promise<void> {
    await Promise.all([this.straight.close(), ...[...this.byProxy.keys()].map((id) => this.closeProxy(id))]);
  }
}
