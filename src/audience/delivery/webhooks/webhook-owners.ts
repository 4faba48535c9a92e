import type { Transaction } from '../../../platform/index.js';
import { WebhookEntity } from './webhook.entity.js';

/** They would go on telling an address of that person's choice what happens here. */
export async function disableWebhooksOf(tx: Transaction, userId: string): Promise<void> {
  await tx.manager.update(
    WebhookEntity,
    { ownerId: userId },
    { ownerId: null, disabledReason: 'Its owner is no longer an admin. Check the address, then enable it.' },
  );
}
