import { readImageBytes, requireMedia } from '../../../articles/index.js';
import { notFound } from '../../../platform/index.js';
import type { Route } from './route.js';

export const mediaRoute: Route = {
  method: 'GET',
  path: /^\/media\/([\da-f]{64})$/,
  async answer(ctx, { request, response, parts: [hash = ''], query }) {
    const { type, isPublic, cleanHash } = await requireMedia(ctx, hash, query);
    const headers = {
      // Not the hash of the address, or a cache could keep a copy that still has its metadata.
      etag: `"${cleanHash ?? `${hash}-clean`}"`,
      // The bytes never change, but who may see them does.
      'cache-control': `${isPublic ? 'public' : 'private'}, max-age=3600`,
      'content-security-policy': "default-src 'none'; sandbox",
      'cross-origin-resource-policy': 'cross-origin',
    };
    if (request.headers['if-none-match']?.includes(headers.etag)) {
      response.writeHead(304, headers).end();
      return;
    }
    const bytes = (await readImageBytes(ctx.db, [hash])).get(hash);
    if (!bytes) throw notFound('image', hash);
    response.writeHead(200, { ...headers, 'content-type': type, 'content-length': bytes.length }).end(bytes);
  },
};
