// The token in a mail's link is the only permission: a mailbox that unsubscribes for its user is not signed in.
import { Refusal, type Context } from '../../../platform/index.js';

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

/** Pauses rather than deletes, so that a reader can undo it. */
export async function unsubscribe(ctx: Context, token: string): Promise<void> {
  await ctx.db.query(
    `with paused as (update subscriptions set paused = true where token = $1)
     update digest_readers set opted_out = true where token = $1`,
    [token],
  );
}
