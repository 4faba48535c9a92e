import { hash } from 'node:crypto';
import {
  describeToken,
  readFeed,
  unsubscribe,
  writeSitemap,
  writeSitemapPart,
} from '../../../audience/delivery/index.js';
import { writeAtom, writeJsonFeed, writeRss } from '../../../text/feeds/write-feed.js';
import { escapeHtml } from '../../../text/html/escape.js';
import { sendReply } from '../send-reply.js';
import type { RouteRequest, Route } from './route.js';

const FEED_FORMATS = {
  atom: { type: 'application/atom+xml', write: writeAtom },
  rss: { type: 'application/rss+xml', write: writeRss },
  json: { type: 'application/feed+json', write: writeJsonFeed },
};
const UNSUBSCRIBE = /^\/unsubscribe\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/;
const PAGE_STYLE = `:root { color-scheme: light dark; font: 1rem/1.6 system-ui, sans-serif }
body { max-width: 26rem; margin: 14vh auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.625rem; line-height: 1.3 }
button { padding: 0.5rem 1.25rem; border: 0; border-radius: 0.5rem; font: inherit; color: #fff; background: #17695f }`;
const POLICY = `default-src 'none'; style-src 'sha256-${hash('sha256', PAGE_STYLE, 'base64')}'; form-action 'self'; frame-ancestors 'none'`;

export const deliveryRoutes: Route[] = [
  {
    method: 'GET',
    path: /^(\/feed\.(atom|rss|json))$/,
    async answer(ctx, routed) {
      const [path = '', format] = routed.parts;
      const { type, write } = FEED_FORMATS[format as keyof typeof FEED_FORMATS];
      await sendDocument(routed, type, write(await readFeed(ctx, path, routed.query)));
    },
  },
  {
    method: 'GET',
    path: /^\/sitemap(?:-(\d{1,9}))?\.xml$/,
    async answer(ctx, routed) {
      const [part] = routed.parts;
      const sitemap = await (part ? writeSitemapPart(ctx, Number(part)) : writeSitemap(ctx));
      await sendDocument(routed, 'application/xml', sitemap);
    },
  },
  {
    // Mail scanners follow links, so this only asks.
    method: 'GET',
    path: UNSUBSCRIBE,
    async answer(ctx, routed) {
      const name = await describeToken(ctx, routed.parts[0] ?? '');
      const assurance = '<p>Only this mail stops. Your account and your other subscriptions stay.</p>';
      const button = '<button name="List-Unsubscribe" value="One-Click">Unsubscribe</button>';
      await sendPage(routed, `Stop “${name}”?`, `${assurance}<form method="post">${button}</form>`);
    },
  },
  {
    method: 'POST',
    path: UNSUBSCRIBE,
    async answer(ctx, routed) {
      const [token = ''] = routed.parts;
      const name = await describeToken(ctx, token);
      await unsubscribe(ctx, token);
      await sendPage(routed, 'Unsubscribed', `<p>You will get no more mail of “${escapeHtml(name)}”.</p>`);
    },
  },
];

function sendPage(routed: RouteRequest, title: string, body: string): Promise<void> {
  routed.response.setHeader('referrer-policy', 'no-referrer');
  const head =
    '<!doctype html><html lang="en"><meta charset="utf-8">' +
    `<meta name="viewport" content="width=device-width"><style>${PAGE_STYLE}</style>`;
  const heading = escapeHtml(title);
  return sendDocument(routed, 'text/html', `${head}<title>${heading}</title><h1>${heading}</h1>${body}`);
}

/** Caches must ask each time, so that what is unpublished is gone at once. */
function sendDocument({ request, response }: RouteRequest, type: string, body: string): Promise<void> {
  const headers = {
    'cache-control': 'no-cache',
    'content-type': `${type}; charset=utf-8`,
    'content-security-policy': POLICY,
  };
  return sendReply(request, response, { status: 200, headers, body });
}
