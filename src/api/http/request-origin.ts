import type { IncomingMessage } from 'node:http';
import proxyAddress from 'proxy-addr';
import type { Config } from '../../platform/index.js';

export type OriginOfRequest = (request: IncomingMessage) => string;

/** The scheme and host by which each caller reached the server. The host is as they sent it, unchecked. */
export function requestOrigins({ tls, trustedProxies }: Config): OriginOfRequest {
  const isTrustedProxy = proxyAddress.compile(trustedProxies);
  return ({ headers, socket }) => {
    const forwarded = headers['x-forwarded-proto'];
    const isBelieved = forwarded !== undefined && isTrustedProxy(socket.remoteAddress ?? '', 0);
    const isSecure = isBelieved ? /^https\b/i.test(String(forwarded)) : tls !== undefined;
    return `${isSecure ? 'https' : 'http'}://${headers.host}`;
  };
}
