// A double click, or a client that got no answer, sends the same request twice. What has no unique key of its own is
// therefore remembered for a while, in the transaction that makes it, so that neither a crash nor a second server
// can come between.
import { createHmac } from 'node:crypto';
import type { Context, Transaction } from './context.js';
import { takeLock } from './database/database.js';
import { signingKey } from './signing-key.js';

/** Long enough for a retry after a proxy's usual timeout of a minute. */
const REPEAT_MS = 2 * 60_000;

export interface Creation {
  /** Where the new row goes. */
  table: string;
  /** All that the caller asked for, and what that has selected. */
  request: unknown;
  /** SQL on the row `made` for what people can change in it. By default, all of it. */
  state?: string;
}

/**
 * Runs `create` in a transaction, and returns the new row's id. If the caller has just asked for the same, returns
 * that row's id instead, unless it has been changed or deleted: whoever did that knows of it, and means another.
 */
export async function createOnce(
  ctx: Context,
  { table, request, state = 'made' }: Creation,
  create: (tx: Transaction) => Promise<{ id: string }>,
): Promise<string> {
  const { userId, apiKeyId } = ctx.actor;
  // Commands and jobs mean what they say.
  if (userId === null && !apiKeyId) return (await ctx.transaction(create)).id;

  // Keyed, since a request may hold a password.
  const requestHash = createHmac('sha256', await signingKey(ctx))
    .update(JSON.stringify(['creation', userId, apiKeyId, table, request]))
    .digest('base64');
  const stateHash = `sha256(convert_to(row(${state})::text, 'UTF8'))`;
  await forgetOldCreations(ctx);

  return ctx.transaction(async (tx) => {
    await takeLock(tx, `creation ${requestHash}`);
    const [earlier] = await tx.query<{ id: string }>(
      `select made.id from recent_creations recent join ${table} made on made.id = recent.created_id
       where recent.request_hash = $1 and recent.state_hash = ${stateHash}`,
      [requestHash],
    );
    if (earlier) return earlier.id;
    const { id } = await create(tx);
    await tx.query(
      `insert into recent_creations (request_hash, table_name, created_id, state_hash, created_at)
       select $1, '${table}', made.id, ${stateHash}, $3 from ${table} made where made.id = $2
       on conflict (request_hash) do update set (created_id, state_hash, created_at) =
         (excluded.created_id, excluded.state_hash, excluded.created_at)`,
      [requestHash, id, ctx.now()],
    );
    return id;
  });
}

/** For rows that have been put to use, which shows as well as a change that the same request means another. */
export async function forgetCreations(tx: Transaction, table: string, ids: string[]): Promise<void> {
  await tx.query('delete from recent_creations where table_name = $1 and created_id = any($2)', [table, ids]);
}

/** Also those from the future, which a clock that ran fast has left. */
async function forgetOldCreations(ctx: Context): Promise<void> {
  const now = ctx.now().getTime();
  await ctx.db.prepared(
    `delete from recent_creations where request_hash in (
       select request_hash from recent_creations where created_at < $1 or created_at > $2 for update skip locked
     )`,
    [new Date(now - REPEAT_MS), new Date(now + REPEAT_MS)],
  );
}
