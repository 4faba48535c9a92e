import { readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { createSecureContext } from 'node:tls';
import { messageOf, Refusal, type Context, type TlsFiles } from '../platform/index.js';

const RENEWAL_CHECK_MS = 60_000;
// Closing the server waits for handshakes under way.
const HANDSHAKE_MS = 10_000;

/** An HTTPS server if there is a certificate, and else a plain one. */
export function createWebServer({ config: { tls }, log }: Context, answer: RequestListener): Server {
  if (!tls) return createServer(answer);
  let current = readKeyPair(tls);
  const server = createSecureServer({ ...current, handshakeTimeout: HANDSHAKE_MS }, answer);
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

function readKeyPair({ certificateFile, keyFile }: TlsFiles): { cert: string; key: string } {
  try {
    const pair = { cert: readFileSync(certificateFile, 'utf8'), key: readFileSync(keyFile, 'utf8') };
    // Node takes an empty text for "none", and would then fail each handshake.
    if (!pair.cert || !pair.key) throw new Error('a file is empty');
    createSecureContext(pair);
    return pair;
  } catch (error) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `GLEANER_TLS_CERT and GLEANER_TLS_KEY must name the PEM files of a certificate and its key: ${messageOf(error)}`,
    );
  }
}
