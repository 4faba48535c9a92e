import { Refusal, type Context } from '../../../platform/index.js';
import { requireUserId } from '../../../accounts/index.js';

/** The name of what the token stops. */
export async function describeToken(ctx: Context, token: string): Promise<string> {
  const [row] = await ctx.db.query<{ name: string }>(
    `select name from subscriptions where token = $1
     union all select 'Digests from the editors' from digest_readers where token = $1`,
    [token],
  );
  if (!row) {
    throw new Refusal('NOT_FOUND', 'No subscription has this link. It may have been deleted already.');
  }
  return row.name;
}

/**
 * Pauses rather than deletes, so that a reader can undo it. The token in a mail's link is the only permission: a
 * mailbox that unsubscribes for its user is not signed in.
 */
export async function unsubscribe(ctx: Context, token: string): Promise<void> {
  await ctx.db.query(
    `with paused as (update subscriptions set paused = true where token = $1)
     update digest_readers set opted_out = true where token = $1`,
    [token],
  );
}

export async function receivesDigests(ctx: Context): Promise<boolean> {
  const sql = 'select from digest_readers where user_id = $1 and opted_out';
  return (await ctx.db.query(sql, [requireUserId(ctx.actor)])).length === 0;
}

export async function setReceivesDigests(ctx: Context, wanted: boolean): Promise<boolean> {
  await ctx.db.query(
    `insert into digest_readers (user_id, opted_out) values ($1, $2)
     on conflict (user_id) do update set opted_out = excluded.opted_out`,
    [requireUserId(ctx.actor), !wanted],
  );
  return wanted;
}
