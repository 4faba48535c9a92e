import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import type { TlsFiles } from './config.js';
import { messageOf, Refusal } from './refusal.js';

/** Refuses files that cannot serve HTTPS. */
export function readKeyPair({ certificateFile, keyFile }: TlsFiles): { cert: string; key: string } {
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
