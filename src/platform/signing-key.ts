import { createSecretKey, type KeyObject } from 'node:crypto';
import type { Context } from './context.js';
import { readSetting } from './database/settings.js';

const keyCache = (): { key?: KeyObject } => ({});

/** It lives in the database so that every server accepts what any of them has signed. It never changes. */
export async function signingKey(ctx: Context): Promise<KeyObject> {
  const cache = ctx.shared(keyCache);
  if (!cache.key) {
    const secret = await readSetting<string>(ctx.db, 'tokenSigningKey');
    if (!secret) throw new Error('The setting tokenSigningKey is missing from the database.');
    cache.key = createSecretKey(secret, 'base64');
  }
  return cache.key;
}
