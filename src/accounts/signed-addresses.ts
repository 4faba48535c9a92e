// An <img> or a download link sends no bearer token, so the address itself carries the permission.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Context } from '../platform/index.js';
import { signingKey } from './sessions.js';

const HOUR_SECONDS = 3600;

async function signatureOf(ctx: Context, path: string, expires: string): Promise<string> {
  return createHmac('sha256', await signingKey(ctx))
    .update(`address\n${path}\n${expires}`)
    .digest('base64url');
}

/** With no `until`, valid for one to two hours: it changes only on the hour, so that browsers can cache what it leads to. */
export async function signPath(ctx: Context, path: string, until?: Date): Promise<string> {
  const usualEnd = (Math.floor(ctx.now().getTime() / 1000 / HOUR_SECONDS) + 2) * HOUR_SECONDS;
  const expires = String(until ? Math.floor(until.getTime() / 1000) : usualEnd);
  return `${path}?expires=${expires}&signature=${await signatureOf(ctx, path, expires)}`;
}

export async function isSigned(ctx: Context, path: string, query: URLSearchParams): Promise<boolean> {
  const expires = query.get('expires') ?? '';
  if (!(Number(expires) * 1000 > ctx.now().getTime())) return false;
  const given = Buffer.from(query.get('signature') ?? '');
  const expected = Buffer.from(await signatureOf(ctx, path, expires));
  return given.length === expected.length && timingSafeEqual(given, expected);
}
