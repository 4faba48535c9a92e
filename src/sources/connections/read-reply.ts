import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { mapValues } from 'es-toolkit/object';
import type { Dispatcher } from 'undici';
import type { WebReply } from '../connection.js';
import { SourceError } from '../source-error.js';
import { codeOf } from './failures.js';

type Decoder = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';
const MAX_ENCODINGS = 3;
const TOO_LARGE = ['UND_ERR_RES_EXCEEDED_MAX_SIZE', 'ERR_BUFFER_TOO_LARGE'];

const gunzip = promisify(zlib.gunzip);
const inflate = promisify(zlib.inflate);
const inflateRaw = promisify(zlib.inflateRaw);

// undici's own decompression is experimental, prints a warning and cannot read bare deflate.
const DECODERS = new Map<string, Decoder>([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  ['br', promisify(zlib.brotliDecompress)],
  // Servers send "deflate" with and without zlib's header, whose low four bits are 8.
  ['deflate', (bytes, options) => ((bytes.readUInt8(0) & 0x0f) === 8 ? inflate : inflateRaw)(bytes, options)],
]);

/** Reads a whole reply. The route limits its body as sent, and `maxBytes` limits it after decompression. */
export async function readReply(
  response: Dispatcher.ResponseData,
  url: URL,
  maxBytes: number,
): Promise<WebReply> {
  const headers = mapValues(response.headers, (value) =>
    Array.isArray(value) ? [...new Set(value)].join(', ') : value,
  );
  // Like browsers, pass over labels that name no compression, such as "none" or "utf-8".
  const labels = headers['content-encoding']?.split(',') ?? [];
  const decoders = labels.flatMap((label) => DECODERS.get(label.trim().toLowerCase()) ?? []);
  if (decoders.length > MAX_ENCODINGS) {
    throw new SourceError('BAD_REPLY', `${url.host} compressed its reply more than ${MAX_ENCODINGS} times.`);
  }
  let bytes: Buffer | undefined;
  try {
    // The commonest reply of all has no body, whatever length it states.
    bytes = response.statusCode === 304 ? Buffer.alloc(0) : Buffer.from(await response.body.arrayBuffer());
    for (const decode of decoders.reverse()) {
      if (bytes.length > 0) bytes = await decode(bytes, { maxOutputLength: maxBytes });
    }
    return {
      url: url.href,
      status: response.statusCode,
      headers,
      contentType: headers['content-type'],
      bytes,
    };
  } catch (cause) {
    if (TOO_LARGE.includes(codeOf(cause))) {
      const limit = `${maxBytes.toLocaleString('en')} bytes`;
      throw new SourceError('TOO_LARGE', `The reply from ${url.host} is larger than the limit of ${limit}.`);
    }
    // Until the body is there, a failure is the network's.
    if (!bytes) throw cause;
    const message = `${url.host} sent a compressed reply that is damaged or cut short.`;
    throw new SourceError('BAD_REPLY', message, { cause });
  }
}
