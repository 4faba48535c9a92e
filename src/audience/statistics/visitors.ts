// Telling a visitor's first action of the day from its repetitions, without keeping who they are.
import { createHmac } from 'node:crypto';
import { networkOf, type Actor, type Context } from '../../platform/index.js';
import { dayOf } from './scope.js';

/** A common table expression with one row if the mark `$2` is new on the day `$1`, and none if not. */
export const FIRST_TODAY =
  'first_today as (insert into view_marks (day, mark) values ($1, $2) on conflict do nothing returning day)';

/** The two values that `FIRST_TODAY` takes. */
export async function markOf(
  ctx: Context,
  visitor: string,
  action: string,
): Promise<[day: string, mark: Buffer]> {
  const day = dayOf(ctx.now());
  const salt = await saltOf(ctx, day);
  return [day, createHmac('sha256', salt).update(`${action}\n${visitor}`).digest()];
}

export async function forgetPastVisitors(ctx: Context): Promise<void> {
  await ctx.db.query('delete from view_salts where day < $1', [dayOf(ctx.now())]);
}

/** Uses nothing that a visitor can change between requests. Only an API key may vouch for a visitor. */
export function identify(actor: Actor, address: string, visitorId?: string | null): string {
  if (actor.userId !== null) return `user ${actor.userId}`;
  if (actor.role !== null && visitorId) return `visitor ${visitorId}`;
  return `address ${networkOf(address)}`;
}

async function saltOf(ctx: Context, day: string): Promise<string> {
  const [row] = await ctx.db.prepared<{ salt: string }>('select salt from view_salts where day = $1', [day]);
  if (row) return row.salt;
  await ctx.db.query('insert into view_salts (day) values ($1) on conflict do nothing', [day]);
  return saltOf(ctx, day);
}
