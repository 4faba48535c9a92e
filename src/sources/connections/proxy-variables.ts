import { isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { bareHost, portOf } from './addresses.js';
import { AllowList, isHostEntry } from './allow-list.js';
import type { ProxyRule, ProxySettings } from './proxy-settings.js';

/** The values of HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
export interface ProxyVariables {
  http?: string;
  https?: string;
  except?: string;
}

const SOCKS_PORT = 1080;
const isLoopback = hostMatcher('localhost, 127.0.0.0/8, ::1');

export function readProxyRules(variables: ProxyVariables): ProxyRule[] {
  const isExcepted = hostMatcher(variables.except ?? '');
  return (['http', 'https'] as const).flatMap((scheme) => {
    const value = variables[scheme]?.trim();
    if (!value) return [];
    const proxy = readProxy(`${scheme.toUpperCase()}_PROXY`, value);
    function covers(url: URL): boolean {
      const [host, port] = [bareHost(url.hostname), portOf(url)];
      if (url.protocol !== `${scheme}:` || isExcepted(host, port)) return false;
      // To a proxy on another machine, loopback would mean that machine.
      return !isLoopback(host, port) || isLoopback(proxy.host, proxy.port);
    }
    return { proxy, covers };
  });
}

function readProxy(variable: string, text: string): ProxySettings {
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
