import type { Socket } from 'node:net';
import type { buildConnector, Dispatcher } from 'undici';
import { basicAuthorization } from '../headers.js';
import { SourceError } from '../source-error.js';
import { portOf } from './addresses.js';
import { explainFailure } from './failures.js';
import { inBrackets, proxyAddress, type ProxySettings } from './proxy-settings.js';
import { clientOptions, tunnelRoute, type Limits, type Route } from './route.js';
import { undici } from './undici.js';

/**
 * Plain HTTP as absolute-form requests, HTTPS by CONNECT.
 * undici's ProxyAgent does not serve: it keeps a client for every plain-HTTP origin that it has
 * seen, gives the proxy's status only inside a message, and reports its failures as the site's.
 */
export function httpProxyRoute(settings: ProxySettings, limits: Limits): Route {
  const { port, username, password } = settings;
  const { hostname, origin } = proxyAddress(settings);
  const name = `The proxy ${hostname}:${port}`;
  const hasLogin = Boolean(username || password);
  const login = hasLogin ? { 'proxy-authorization': basicAuthorization(username ?? '', password ?? '') } : {};
  const dial = undici().buildConnector({ timeout: limits.timeoutMs });
  const proxy = new (undici().Pool)(origin, {
    ...clientOptions(limits),
    connect: (target, callback) =>
      dial(target, (error, socket) =>
        error ? callback(explainFailure(error, name), null) : callback(null, socket),
      ),
  });

  function refusal(status: number, target: string): SourceError {
    if (status >= 500) {
      return new SourceError('UNREACHABLE', `${name} could not reach ${target} (HTTP ${status}).`);
    }
    const hint = `${hasLogin ? 'check the' : 'it needs a'} user name and password`;
    const message = [401, 407].includes(status)
      ? `Could not use ${hostname}:${port}: the proxy refused the credentials (HTTP ${status}); ${hint}.`
      : `${name} refused to connect to ${target} (HTTP ${status}).`;
    return new SourceError('PROXY_REFUSED', message);
  }

  async function openTunnel(target: buildConnector.Options): Promise<Socket> {
    const authority = `${inBrackets(target.hostname)}:${portOf(target)}`;
    const { statusCode, socket } = await proxy.connect({
      path: authority,
      headers: { host: authority, ...login },
      // The request has its own deadline; this one frees the socket of a proxy that never answers.
      signal: AbortSignal.timeout(limits.timeoutMs),
    });
    if (statusCode >= 200 && statusCode < 300) return socket as Socket;
    socket.on('error', () => {}).destroy();
    throw refusal(statusCode, authority);
  }

  const tunnels = tunnelRoute(name, openTunnel, limits);
  return {
    async send(hop, signal) {
      const { url, method, body } = hop;
      if (url.protocol === 'https:') return tunnels.send(hop, signal);
      const headers = { host: url.host, ...hop.headers, ...login };
      // `reset`, because tinyproxy hangs up after each reply without saying so, which would fail the next request.
      const response = await proxy.request({ path: url.href, method, headers, body, signal, reset: true });
      if (!isProxysOwn(response)) return response;
      await response.body.dump();
      throw refusal(response.statusCode, url.host);
    },
    async close() {
      await Promise.all([tunnels.close(), proxy.destroy()]);
    },
  };
}

/** Whether a plain-HTTP reply is the proxy's error page, not the site's. */
function isProxysOwn({ statusCode, headers }: Dispatcher.ResponseData): boolean {
  if (statusCode === 407) return true;
  // tinyproxy signs its own pages, and adds Via only to those that it passes on.
  return statusCode >= 400 && headers.via === undefined && /^tinyproxy\b/i.test(String(headers.server));
}
