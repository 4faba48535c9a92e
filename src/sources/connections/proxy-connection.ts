import type { Socket } from 'node:net';
import { Agent, buildConnector, Pool, type Dispatcher } from 'undici';
import { basicAuthorization } from '../headers.js';
import { SourceError } from '../source-error.js';
import type { AddressGuard } from './address-guard.js';
import { portOf } from './addresses.js';
import { explainFailure } from './failures.js';
import { inBrackets, proxyAddress, type ProxySettings } from './proxy-settings.js';
import { dispatchOptions, NO_PARTIAL_TIMEOUTS, type Hop, type Route } from './route.js';
import { RoutedConnection, type ConnectionOptions } from './routed-connection.js';
import { socksRoute } from './socks-route.js';

/** Goes through an HTTP or SOCKS5 proxy. */
export class ProxyConnection extends RoutedConnection {
  constructor(proxy: ProxySettings, options: ConnectionOptions = {}) {
    super(options, (guard, timeoutMs) => proxyRoute(proxy, guard, timeoutMs));
  }
}

export function proxyRoute(proxy: ProxySettings, guard: AddressGuard, timeoutMs: number): Route {
  return proxy.protocol === 'SOCKS5'
    ? socksRoute(proxy, guard, timeoutMs)
    : new HttpProxyRoute(proxy, guard, timeoutMs);
}

/**
 * Plain HTTP as absolute-form requests, HTTPS by CONNECT.
 * undici's ProxyAgent does not serve: it keeps a client for every plain-HTTP origin that it has
 * seen, gives the proxy's status only inside a message, and reports its failures as the site's.
 */
class HttpProxyRoute implements Route {
  private readonly name: string;
  private readonly login: Record<string, string>;
  private readonly proxy: Pool;
  private readonly tunnels: Agent;

  constructor(
    settings: ProxySettings,
    private readonly guard: AddressGuard,
    private readonly timeoutMs: number,
  ) {
    const { username, password } = settings;
    const address = proxyAddress(settings);
    this.name = `${address.hostname}:${settings.port}`;
    this.login =
      username || password
        ? { 'proxy-authorization': basicAuthorization(username ?? '', password ?? '') }
        : {};

    const dial = buildConnector({ timeout: timeoutMs });
    this.proxy = new Pool(address.origin, {
      ...NO_PARTIAL_TIMEOUTS,
      connect: (target, callback) =>
        dial(target, (error, socket) =>
          error ? callback(this.failure(error), null) : callback(null, socket),
        ),
    });
    this.tunnels = new Agent({
      ...NO_PARTIAL_TIMEOUTS,
      connect: (target, callback) => {
        this.openTunnel(target)
          .then((httpSocket) => dial({ ...target, httpSocket }, callback))
          .catch((error: unknown) => callback(this.failure(error), null));
      },
    });
  }

  async send(hop: Hop, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    await this.guard.checkNameForProxy(hop.url);
    signal.throwIfAborted();
    if (hop.url.protocol === 'https:') return this.tunnels.request(dispatchOptions(hop, signal));

    const response = await this.proxy.request({
      path: hop.url.href,
      method: hop.method,
      headers: { host: hop.url.host, ...hop.headers, ...this.login },
      body: hop.body,
      signal,
      // tinyproxy hangs up after each reply without saying so, which would fail the next request.
      reset: true,
    });
    if (!isProxysOwn(response)) return response;
    await response.body.dump();
    throw this.refusal(response.statusCode, hop.url.host);
  }

  async close(): Promise<void> {
    await Promise.all([this.tunnels.destroy(), this.proxy.destroy()]);
  }

  private async openTunnel(target: buildConnector.Options): Promise<Socket> {
    const authority = `${inBrackets(target.hostname)}:${portOf(target)}`;
    const { statusCode, socket } = await this.proxy.connect({
      path: authority,
      headers: { host: authority, ...this.login },
      // The request has its own deadline; this one frees the socket of a proxy that never answers.
      signal: AbortSignal.timeout(this.timeoutMs),
    });
    if (statusCode >= 200 && statusCode < 300) return socket as Socket;
    socket.on('error', () => {}).destroy();
    throw this.refusal(statusCode, authority);
  }

  private refusal(status: number, target: string): SourceError {
    if (status === 407 || status === 401) {
      const hint = 'proxy-authorization' in this.login ? 'check the' : 'it needs a';
      return new SourceError(
        'PROXY_REFUSED',
        `Could not use ${this.name}: the proxy refused the credentials (HTTP ${status}); ${hint} user name and password.`,
      );
    }
    return status >= 500
      ? new SourceError('UNREACHABLE', `The proxy ${this.name} could not reach ${target} (HTTP ${status}).`)
      : new SourceError(
          'PROXY_REFUSED',
          `The proxy ${this.name} refused to connect to ${target} (HTTP ${status}).`,
        );
  }

  private failure(error: unknown): SourceError {
    return explainFailure(error, `The proxy ${this.name}`);
  }
}

/** Whether a plain-HTTP reply is the proxy's error page, not the site's. */
function isProxysOwn({ statusCode, headers }: Dispatcher.ResponseData): boolean {
  if (statusCode === 407) return true;
  // tinyproxy signs its own pages, and adds Via only to those that it passes on.
  return statusCode >= 400 && headers.via === undefined && /^tinyproxy\b/i.test(String(headers.server));
}
