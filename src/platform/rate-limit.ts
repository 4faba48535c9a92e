import { createHash } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import { CLOCK_TOLERANCE_MS } from './clock.js';
import type { Context } from './context.js';
import { RATE_LIMITS, type RateLimit } from './rate-limit-settings.js';
import { Refusal } from './refusal.js';

// A window that ends later than a new one would was opened by a fast clock.
const IS_OPEN = `known.ends_at > $2 and known.ends_at <= $3::timestamptz + interval '${CLOCK_TOLERANCE_MS} ms'`;

/** A limit, and whose attempts count against it. */
export type Allowance = [limit: RateLimit, who: string];

/**
 * Counts an attempt, for all servers together, and refuses it past any of the limits. Call it before the work, so
 * that parallel attempts count too, and outside any transaction.
 */
export async function countAttempt(ctx: Context, ...allowances: Allowance[]): Promise<void> {
  const now = ctx.now();
  for (const [position, allowance] of allowances.entries()) {
    const [limit] = allowance;
    const { what, minutes } = RATE_LIMITS[limit];
    const [window] = await ctx.db.prepared<{ count: number; endsAt: Date }>(
      `insert into attempts as known (key, count, ends_at) values ($1, 1, $3)
       on conflict (key) do update set
         count = case when ${IS_OPEN} then known.count + 1 else 1 end,
         ends_at = case when ${IS_OPEN} then known.ends_at else $3 end
       returning count, ends_at as "endsAt"`,
      [keyOf(allowance), now, new Date(now.getTime() + minutes * 60_000)],
    );
    if (!window || window.count <= ctx.config.rateLimits[limit]) continue;
    // Or one person who keeps trying would use up what they share with others.
    await uncountAttempt(ctx, ...allowances.slice(0, position + 1));
    const wait = Math.ceil((window.endsAt.getTime() - now.getTime()) / 60_000);
    throw new Refusal('RATE_LIMITED', `Too many ${what}. Try again in ${wait} min.`);
  }
}

/** Takes one attempt back. */
export async function uncountAttempt(ctx: Context, ...allowances: Allowance[]): Promise<void> {
  // One row at a time, so that no two requests can wait for each other.
  for (const allowance of allowances) {
    await ctx.db.prepared('update attempts set count = count - 1 where key = $1 and count > 0', [
      keyOf(allowance),
    ]);
  }
}

export async function clearAttempts(ctx: Context, allowance: Allowance): Promise<void> {
  await ctx.db.prepared('delete from attempts where key = $1', [keyOf(allowance)]);
}

export async function forgetOldAttempts(ctx: Context): Promise<void> {
  await ctx.db.query('delete from attempts where ends_at < $1', [ctx.now()]);
}

/** The client's own allowance. An API key has none: it stands for all the visitors of a site. */
export function allowanceOfClient(ctx: Context, limit: RateLimit, address: string): Allowance[] {
  return ctx.actor.apiKeyId ? [] : [[limit, networkOf(address)]];
}

/** What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber can pick addresses from. */
export function networkOf(address: string): string {
  // Some proxies add the client's port, which differs for each connection.
  const bare = address.replace(/^(?:\[(.+)\](?::\d+)?|([\d.]+):\d+)$/, '$1$2');
  return ipaddr.isValid(bare) ? ipaddr.process(bare).toByteArray().slice(0, 8).join('.') : 'unknown';
}

function keyOf(allowance: Allowance): string {
  return createHash('sha256').update(allowance.join(' ')).digest('base64');
}
