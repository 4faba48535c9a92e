import { isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { bareHost, portOf } from './addresses.js';
import { AllowList, isHostEntry } from './allow-list.js';
import { proxyRoute } from './proxy-connection.js';
import type { ProxySettings } from './proxy-settings.js';
import { RoutedConnection, type ConnectionOptions } from './routed-connection.js';
import { straightRoute } from './straight-connection.js';

/** The values of HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
export interface ProxyVariables {
  http?: string;
  https?: string;
  except?: string;
}

const SOCKS_PORT = 1080;
const isLoopback = hostMatcher('localhost, 127.0.0.0/8, ::1');

/** Goes straight, or through the proxy that the environment names. Each redirect is routed on its own. */
export class EnvironmentConnection extends RoutedConnection {
  constructor(variables: ProxyVariables, options: ConnectionOptions = {}) {
    const isExcepted = hostMatcher(variables.except ?? '');
    const proxies = {
      'http:': readProxy('HTTP_PROXY', variables.http),
      'https:': readProxy('HTTPS_PROXY', variables.https),
    };
    super(options, (guard, timeoutMs) => {
      const straight = straightRoute(guard, timeoutMs);
      const proxied = Object.entries(proxies).flatMap(([scheme, proxy]) =>
        proxy
          ? [
              {
                scheme,
                isLocal: isLoopback(proxy.host, proxy.port),
                route: proxyRoute(proxy, guard, timeoutMs),
              },
            ]
          : [],
      );
      return {
        send(hop, signal) {
          const proxy = proxied.find(({ scheme }) => scheme === hop.url.protocol);
          const [host, port] = [bareHost(hop.url.hostname), portOf(hop.url)];
          // To a proxy on another machine, loopback would mean that machine.
          const goesStraight = !proxy || isExcepted(host, port) || (!proxy.isLocal && isLoopback(host, port));
          return (goesStraight ? straight : proxy.route).send(hop, signal);
        },
        async close() {
          await Promise.all([straight.close(), ...proxied.map(({ route }) => route.close())]);
        },
      };
    });
  }
}

function readProxy(variable: string, value: string | undefined): ProxySettings | null {
  const text = value?.trim();
  if (!text) return null;
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!url?.hostname || !['http:', 'socks5:', 'socks5h:'].includes(url.protocol)) {
    throw new Error(
      `${variable} must be an address such as http://proxy.example:3128 or socks5://proxy.example:1080.`,
    );
  }
  const isHttp = url.protocol === 'http:';
  return {
    protocol: isHttp ? 'HTTP' : 'SOCKS5',
    host: bareHost(url.hostname),
    port: isHttp ? portOf(url) : Number(url.port) || SOCKS_PORT,
    username: unescape(url.username) || undefined,
    password: unescape(url.password) || undefined,
  };
}

/** A name covers its subdomains. Other programs read NO_PROXY too, so an entry that means nothing here is no error. */
function hostMatcher(list: string): (host: string, port: number) => boolean {
  const entries = list.split(/[\s,]+/);
  if (entries.includes('*')) return () => true;
  const hosts = new AllowList(entries.map((entry) => entry.replace(/^\*?\./, '')).filter(isHostEntry));
  return (host, port) => {
    const labels = isIP(host) ? [host] : host.split('.');
    return labels.some((_, start) => hosts.includes(labels.slice(start).join('.'), port));
  };
}
