// A receiver that is busy or down asks for a pause in all its calls, not only in the one that it turned away.
import type { Context, Transaction } from '../../../platform/index.js';
import { WebhookEntity, type Webhook } from './webhook.entity.js';

const WAITING_CALLS = `kind = 'WEBHOOK' and status = 'PENDING' and not is_sending
  and recipient like '% (webhook ' || $1 || ')'`;

/** How the log names a webhook. Many services put a secret into the path. */
export function recipientOf({ id, url }: Pick<Webhook, 'id' | 'url'>): string {
  return `${new URL(url).origin} (webhook ${id})`;
}

export async function holdCalls(tx: Transaction, { id }: Webhook, heldUntil: Date): Promise<void> {
  await tx.manager.update(WebhookEntity, id, { heldUntil });
  await tx.query(
    `update deliveries set next_attempt_at = $2 where ${WAITING_CALLS} and next_attempt_at < $2`,
    [id, heldUntil],
  );
}

export async function releaseCalls(ctx: Context, tx: Transaction, { id }: Webhook): Promise<void> {
  await tx.manager.update(WebhookEntity, id, { heldUntil: null });
  await tx.query(`update deliveries set next_attempt_at = $2 where ${WAITING_CALLS}`, [id, ctx.now()]);
}
