// Serves what scripts/build-console.ts put in dist/console.
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { packagePath } from '../../../platform/index.js';
import { nothingServed } from '../http-replies.js';
import type { RouteRequest, Route } from './route.js';

const TYPE_OF_EXTENSION: Record<string, string> = {
  js: 'text/javascript; charset=utf-8',
  css: 'text/css; charset=utf-8',
  svg: 'image/svg+xml',
};

/** The nonce admits the style tags that the component library writes. No script is inline. */
function policy(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data: blob:",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

const assetRoute: Route = {
  method: 'GET',
  path: /^\/console\/([\w-]+\.(js|css|svg))$/,
  async answer(_, { request, response, parts: [name = '', extension = ''] }) {
    const isGzipped = /\bgzip\b(?!;\s*q=0(?:\.0*)?(?:,|$))/.test(request.headers['accept-encoding'] ?? '');
    const path = packagePath('dist', 'console', isGzipped ? `${name}.gz` : name);
    const content = await readFile(path).catch(() => null);
    if (!content) throw nothingServed();
    response.appendHeader('vary', 'accept-encoding');
    response.writeHead(200, {
      'content-type': TYPE_OF_EXTENSION[extension],
      // A file's name holds the hash of its content.
      'cache-control': 'public, max-age=31536000, immutable',
      ...(isGzipped && { 'content-encoding': 'gzip' }),
    });
    response.end(content);
  },
};

export function isFromBrowser({ request }: RouteRequest): boolean {
  return request.headers.accept?.includes('text/html') ?? false;
}

/** `fill` may put into the page what a client that runs no script should see. */
export async function sendConsole(
  { response }: RouteRequest,
  status: number,
  fill = (page: string): string => page,
): Promise<void> {
  const page = await readFile(packagePath('dist', 'console', 'index.html'), 'utf8');
  const nonce = randomBytes(16).toString('base64');
  response.writeHead(status, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': policy(nonce),
    'cache-control': 'no-store',
    'referrer-policy': 'same-origin',
  });
  response.end(fill(page.replace('{{nonce}}', nonce)));
}

const pageRoute: Route = {
  method: 'GET',
  path: /^\/([^.]*)$/,
  async answer(_, routed) {
    // A program that mistypes an address gets an error that it can read.
    if (routed.parts[0] && !isFromBrowser(routed)) throw nothingServed();
    await sendConsole(routed, 200);
  },
};

export const consoleRoutes: Route[] = [assetRoute, pageRoute];
