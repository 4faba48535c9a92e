import { audited } from '../../../operations/index.js';
import { signPath } from '../../../accounts/index.js';
import { MAX_IMAGE_BYTES, mediaPathOf } from '../../../articles/index.js';
import { requirePreview, uploadImage } from '../../../newsroom/editorial/index.js';
import { escapeHtml } from '../../../text/html/escape.js';
import { HttpRefusal, sendJson } from '../http-replies.js';
import { readBody } from '../read-body.js';
import { htmlWithImages } from '../../resolvers/media.js';
import type { Route } from './route.js';

export const imageUploadRoute: Route = {
  method: 'POST',
  path: /^\/media$/,
  async answer(ctx, { request, response }) {
    if (request.headers['content-type']?.startsWith('multipart/')) {
      throw new HttpRefusal(415, 'Send the image itself as the body, not a form: curl --data-binary @FILE.');
    }
    const read = (): Promise<Buffer> => readBody(request, MAX_IMAGE_BYTES);
    const image = await audited(ctx, { channel: 'API', action: 'uploadImage' }, () => uploadImage(ctx, read));
    const url = ctx.publicUrl() + (await signPath(ctx, mediaPathOf(image.hash)));
    sendJson(response, 201, { ...image, url });
  },
};

export const previewRoute: Route = {
  method: 'GET',
  path: /^\/preview\/\d+$/,
  async answer(ctx, { request, response }) {
    const article = await requirePreview(ctx, request.url ?? '');
    const title = escapeHtml(article.title);
    const page = `<!doctype html>
<html lang="${escapeHtml(article.language ?? '')}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Preview: ${title}</title>
<style>body { max-width: 42rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/1.6 serif } img { max-width: 100%; height: auto }</style>
<article dir="auto"><h1>${title}</h1><p>${escapeHtml(article.byline ?? '')}</p>${await htmlWithImages(ctx, article)}</article>
</html>`;
    response.writeHead(200, {
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-store',
      'content-security-policy':
        "default-src 'none'; img-src *; media-src *; style-src 'unsafe-inline'; sandbox",
      // The address is the secret, so it must reach neither a linked site nor a search engine.
      'referrer-policy': 'no-referrer',
      'x-robots-tag': 'noindex',
    });
    response.end(page);
  },
};
