import { createHash } from 'node:crypto';
import type { Context } from './context.js';
import { Refusal } from './refusal.js';

export interface RateLimit {
  /** Completes "Too many …". Each name has its own counts. */
  name: string;
  times: number;
  minutes: number;
}

/** In the order of their ends, since every window of one limit is as long. */
type Windows = Map<string, { attempts: number; endsAt: number }>;

const windowsOfLimits = (): Map<string, Windows> => new Map();

/**
 * Counts an attempt in this process, and refuses it past the limit. Call it before the work, so that parallel attempts
 * count too. Returns a function that clears the count.
 */
export function countAttempt(ctx: Context, limit: RateLimit, who: string): () => void {
  const limits = ctx.shared(windowsOfLimits);
  const windows: Windows = limits.get(limit.name) ?? new Map();
  limits.set(limit.name, windows);
  const now = ctx.now().getTime();
  for (const [key, { endsAt }] of windows) {
    if (endsAt > now) break;
    windows.delete(key);
  }

  const key = createHash('sha256').update(who).digest('base64');
  const window = windows.get(key) ?? { attempts: 0, endsAt: now + limit.minutes * 60_000 };
  windows.set(key, window);
  if (++window.attempts > limit.times) {
    const minutes = Math.ceil((window.endsAt - now) / 60_000);
    throw new Refusal('RATE_LIMITED', `Too many ${limit.name}. Try again in ${minutes} min.`);
  }
  return () => void windows.delete(key);
}
