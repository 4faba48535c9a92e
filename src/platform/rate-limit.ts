import { createHash } from 'node:crypto';
import type { Context } from './context.js';
import { Refusal } from './refusal.js';

export interface RateLimit {
  /** Completes "Too many …". Each name has its own counts. */
  name: string;
  times: number;
  minutes: number;
}

/**
 * Counts an attempt, for all servers together, and refuses it past the limit. Call it before the work, so that
 * parallel attempts count too, and outside any transaction. Returns a function that clears the count.
 */
export async function countAttempt(
  ctx: Context,
  limit: RateLimit,
  who: string,
): Promise<() => Promise<void>> {
  const key = createHash('sha256').update(`${limit.name} ${who}`).digest('base64');
  const now = ctx.now();
  const [window] = await ctx.db.prepared<{ count: number; endsAt: Date }>(
    `insert into attempts as known (key, count, ends_at) values ($1, 1, $3)
     on conflict (key) do update set
       count = case when known.ends_at > $2 then known.count + 1 else 1 end,
       ends_at = case when known.ends_at > $2 then known.ends_at else $3 end
     returning count, ends_at as "endsAt"`,
    [key, now, new Date(now.getTime() + limit.minutes * 60_000)],
  );
  if (window && window.count > limit.times) {
    const minutes = Math.ceil((window.endsAt.getTime() - now.getTime()) / 60_000);
    throw new Refusal('RATE_LIMITED', `Too many ${limit.name}. Try again in ${minutes} min.`);
  }
  return async () => void (await ctx.db.prepared('delete from attempts where key = $1', [key]));
}

export async function forgetOldAttempts(ctx: Context): Promise<void> {
  await ctx.db.query('delete from attempts where ends_at < $1', [ctx.now()]);
}
