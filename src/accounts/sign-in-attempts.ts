import { createHash } from 'node:crypto';
import { Refusal, type Context } from '../platform/index.js';

const MAX_ATTEMPTS = 20;
const WINDOW_MS = 15 * 60_000;

/** In the order of their ends, since every window is as long. */
const openWindows = (): Map<string, { attempts: number; endsAt: number }> => new Map();

/**
 * Counts an attempt before it is checked, so that parallel ones count too. Returns the function to call if it succeeds.
 * Each client address has its own count, or anybody could lock an account's owner out.
 */
export function countSignInAttempt(ctx: Context, email: string, address: string): () => void {
  const windows = ctx.shared(openWindows);
  const now = ctx.now().getTime();
  for (const [key, { endsAt }] of windows) {
    if (endsAt > now) break;
    windows.delete(key);
  }

  const key = createHash('sha256').update(`${address} ${email}`).digest('base64');
  const window = windows.get(key) ?? { attempts: 0, endsAt: now + WINDOW_MS };
  windows.set(key, window);
  if (++window.attempts > MAX_ATTEMPTS) {
    const minutes = Math.ceil((window.endsAt - now) / 60_000);
    throw new Refusal('RATE_LIMITED', `Too many failed sign-ins. Try again in ${minutes} min.`);
  }
  return () => void windows.delete(key);
}
