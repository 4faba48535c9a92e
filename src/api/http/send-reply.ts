import { hash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import isFresh from 'fresh';
import Negotiator from 'negotiator';

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string;
  /** Whether the same request gets the same reply until something is written. */
  isReusable?: boolean;
  /** These two are filled in when first needed. */
  etag?: string;
  compressed?: Partial<Record<Encoding, Promise<Uint8Array>>>;
}

const COMPRESSORS = {
  // The default quality is meant for files that are compressed once, and is a hundred times slower.
  br: (body: string) => promisify(brotliCompress)(body, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } }),
  gzip: (body: string) => promisify(gzip)(body),
};
type Encoding = keyof typeof COMPRESSORS;
const ENCODINGS: Encoding[] = ['br', 'gzip'];

const SHORTEST_COMPRESSED = 1024;
// Compressing a short reply costs about as much as making it, which only pays if it is sent again.
const SHORTEST_COMPRESSED_FOR_ONE_USE = 16 * 1024;

/** Compresses the reply if the client allows it. One to a GET that may be stored gets an ETag, and may become a 304. */
export async function sendReply(
  request: IncomingMessage,
  response: ServerResponse,
  reply: Reply,
): Promise<void> {
  for (const name in reply.headers) response.appendHeader(name, reply.headers[name] ?? '');
  const isStorable = request.method !== 'POST' && reply.headers['cache-control'] !== 'no-store';
  if (isStorable) {
    // Weak, as all encodings share it.
    const etag = (reply.etag ??= `W/"${hash('sha256', reply.body, 'base64url').slice(0, 27)}"`);
    response.setHeader('etag', etag).appendHeader('vary', 'Accept-Encoding');
    // Not the request's Cache-Control: fetch() adds "no-cache" to every conditional request.
    if (isFresh({ 'if-none-match': request.headers['if-none-match'] }, { etag })) {
      return void response.writeHead(304).end();
    }
  }

  response.statusCode = reply.status;
  const shortest = isStorable || reply.isReusable ? SHORTEST_COMPRESSED : SHORTEST_COMPRESSED_FOR_ONE_USE;
  const encoding = reply.body.length >= shortest && chooseEncoding(request);
  if (!encoding) return void response.end(reply.body);
  // A copy, as zlib's result holds on to a far larger buffer.
  const bytes = await ((reply.compressed ??= {})[encoding] ??= COMPRESSORS[encoding](reply.body).then(
    (result) => new Uint8Array(result),
  ));
  response.setHeader('content-encoding', encoding).end(bytes);
}

function chooseEncoding(request: IncomingMessage): Encoding | undefined {
  if (!request.headers['accept-encoding']) return undefined;
  const accepted = new Negotiator(request).encodings(ENCODINGS);
  return ENCODINGS.find((encoding) => accepted.includes(encoding));
}
