import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Dispatcher } from 'undici';
import type { WebReply } from '../connection.js';
import { SourceError } from '../source-error.js';
import { codeOf } from './failures.js';

type Decoder = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';
const MAX_ENCODINGS = 3;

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

/** Reads a whole reply. `maxBytes` limits the body both as sent and after decompression. */
export async function readReply(
  response: Dispatcher.ResponseData,
  url: URL,
  maxBytes: number,
): Promise<WebReply> {
  const headers: WebReply['headers'] = {};
  for (const [name, value] of Object.entries(response.headers)) {
    headers[name] = Array.isArray(value) ? [...new Set(value)].join(', ') : value;
  }

  // The commonest reply of all has no body, and iterating over none is not free.
  const sent = response.statusCode === 304 ? Buffer.alloc(0) : await readBody(response.body, url, maxBytes);
  const bytes = await decompress(sent, headers['content-encoding'], url, maxBytes);
  return { url: url.href, status: response.statusCode, headers, contentType: headers['content-type'], bytes };
}

async function readBody(body: AsyncIterable<Buffer>, url: URL, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(url, maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

async function decompress(
  sent: Buffer,
  header: string | undefined,
  url: URL,
  maxBytes: number,
): Promise<Buffer> {
  if (header === undefined) return sent;
  // Like browsers, pass over labels that name no compression, such as "none" or "utf-8".
  const decoders = header.split(',').flatMap((label) => DECODERS.get(label.trim().toLowerCase()) ?? []);
  if (decoders.length > MAX_ENCODINGS) {
    throw new SourceError('BAD_REPLY', `${url.host} compressed its reply more than ${MAX_ENCODINGS} times.`);
  }
  let bytes = sent;
  try {
    for (const decode of decoders.reverse()) {
      if (bytes.length > 0) bytes = await decode(bytes, { maxOutputLength: maxBytes });
    }
  } catch (cause) {
    if (codeOf(cause) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(url, maxBytes);
    throw new SourceError('BAD_REPLY', `${url.host} sent a compressed reply that is damaged or cut short.`, {
      cause,
    });
  }
  return bytes;
}

function tooLarge(url: URL, maxBytes: number): SourceError {
  const limit = maxBytes.toLocaleString('en');
  return new SourceError(
    'TOO_LARGE',
    `The reply from ${url.host} is larger than the limit of ${limit} bytes.`,
  );
}
