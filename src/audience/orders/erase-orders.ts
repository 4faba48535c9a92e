import type { Transaction } from '../../platform/index.js';

/** Orders stay for the accounts. Unpaid ones could no longer be delivered, and a checkout page shows the address. */
export async function eraseOrders(tx: Transaction, userId: string): Promise<void> {
  await tx.query(
    `update orders set checkout_url = null, status = case when status = 'PENDING' then 'CANCELLED' else status end
     where user_id = $1`,
    [userId],
  );
}
