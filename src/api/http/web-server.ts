import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { Context } from '../../platform/index.js';
import { readKeyPair } from '../../platform/key-pair.js';

const RENEWAL_CHECK_MS = 60_000;
// Closing the server waits for handshakes under way.
const HANDSHAKE_MS = 10_000;
// Proxies reuse a connection for up to a minute, and answer 502 if it is closed just as they do.
const KEEP_ALIVE = { keepAliveTimeout: 75_000 };

/** An HTTPS server if there is a certificate, and else a plain one. */
export function createWebServer({ config: { tls }, log }: Context, answer: RequestListener): Server {
  if (!tls) return createServer(KEEP_ALIVE, answer);
  let current = readKeyPair(tls);
  const server = createSecureServer({ ...current, ...KEEP_ALIVE, handshakeTimeout: HANDSHAKE_MS }, answer);
  const renewal = setInterval(() => {
    try {
      const next = readKeyPair(tls);
      if (next.cert !== current.cert) server.setSecureContext(next);
      current = next;
    } catch (err) {
      log.warn({ err }, 'The certificate in use is kept.');
    }
  }, RENEWAL_CHECK_MS).unref();
  return server.on('close', () => clearInterval(renewal));
}
