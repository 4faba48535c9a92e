import { isIPv6 } from 'node:net';
import { SourceError } from '../source-error.js';
import { isPort } from './addresses.js';

export interface ProxySettings {
  /** Default `HTTP`. */
  protocol?: 'HTTP' | 'SOCKS5';
  host: string;
  port: number;
  username?: string;
  password?: string;
}

/** A proxy, and the addresses that are fetched through it. */
export interface ProxyRule {
  proxy: ProxySettings;
  covers(url: URL): boolean;
}

export function proxyAddress({ host, port }: ProxySettings): URL {
  const url =
    isPort(port) && !/[@/\\?#]/.test(host) ? URL.parse(`http://${inBrackets(host.trim())}:${port}`) : null;
  if (url) return url;
  throw new SourceError(
    'ADDRESS_REFUSED',
    'A proxy needs a bare host name or IP address (no scheme, login or port in it) and a port from 1 to 65535.',
  );
}

export function inBrackets(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}
