import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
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
  /** It sends a token, good or not. */
  hasToken: boolean;
}

export function callers({ trustedProxies }: Config): (request: IncomingMessage) => Caller {
  const isTrustedProxy = proxyAddress.compile(trustedProxies);
  return (request) => {
    const { socket, headers } = request;
    const named = headers['x-forwarded-for'] ?? namedOtherwise(headers);
    const chain: IncomingHttpHeaders = { 'x-forwarded-for': named };
    const address = proxyAddress({ socket, headers: chain } as IncomingMessage, isTrustedProxy) ?? '';
    const isLocal = socket.remoteAddress === socket.localAddress && !named;
    const network = isLocal ? 'local' : networkOf(address);
    return { address, network, isLocal, hasToken: headers.authorization !== undefined };
  };
}

/** By nginx's usual header, or as the last `for` of RFC 7239. */
function namedOtherwise(headers: IncomingHttpHeaders): string | string[] | undefined {
  return headers['x-real-ip'] ?? headers.forwarded?.match(/(?<=\bfor="?)[^";,\s]+/gi)?.at(-1);
}
