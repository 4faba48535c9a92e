import type { IncomingMessage } from 'node:http';
import proxyAddress from 'proxy-addr';
import { networkOf, type Config } from '../../platform/index.js';

/** Where a request comes from, which is all that is known of it before its token is checked. */
export interface Caller {
  /** The IP address, as trusted proxies report it. */
  address: string;
  /** What counts as one client. */
  network: string;
  /** A program on this machine that speaks for itself, such as the site's renderer. */
  isLocal: boolean;
}

export function callers({ trustedProxies }: Config): (request: IncomingMessage) => Caller {
  const isTrustedProxy = proxyAddress.compile(trustedProxies);
  return (request) => {
    const { socket, headers } = request;
    const address = proxyAddress(request, isTrustedProxy) ?? '';
    const isLocal = socket.remoteAddress === socket.localAddress && !headers['x-forwarded-for'];
    return { address, network: isLocal ? 'local' : networkOf(address), isLocal };
  };
}
