import { isIPv6 } from 'node:net';
import type { Context } from './context.js';

/** Where this process listens, once it does. With `PORT=0` that is not known before. */
export const listening = (): { port?: number } => ({});

/** What links in mail and webhooks begin with. It never comes from a request, whose Host header anyone can set. */
export function siteUrl(ctx: Context): string {
  const { publicUrl, host, port, tls } = ctx.config;
  if (publicUrl) return publicUrl;
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return `${tls ? 'https' : 'http'}://${isIPv6(name) ? `[${name}]` : name}:${ctx.shared(listening).port ?? port}`;
}
