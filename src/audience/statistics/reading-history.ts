// A signed-in reader's own history. Unlike the counts of views, it names the person, so it is theirs to clear.
import { requireUserId } from '../../accounts/index.js';
import { daysAgo, type Context } from '../../platform/index.js';

export const REMEMBERED_DAYS = 90;

export async function noteReading(ctx: Context, articleId: string): Promise<void> {
  if (ctx.actor.userId === null) return;
  await ctx.db.prepared(
    `insert into readings (user_id, article_id, read_at) values ($1, $2, $3)
     on conflict (user_id, article_id) do update set read_at = excluded.read_at`,
    [ctx.actor.userId, articleId, ctx.now()],
  );
}

export async function clearReadingHistory(ctx: Context): Promise<number> {
  const cleared = await ctx.db.query('delete from readings where user_id = $1 returning 1', [
    requireUserId(ctx.actor),
  ]);
  return cleared.length;
}

export async function forgetOldReadings(ctx: Context): Promise<void> {
  await ctx.db.query('delete from readings where read_at < $1', [daysAgo(ctx, REMEMBERED_DAYS)]);
}
