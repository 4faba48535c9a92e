import type { Transaction } from '../../platform/index.js';

/**
 * Orders stay for the accounts. Unpaid ones could no longer be delivered, so the timer is to close their checkout
 * pages, which also show the address.
 */
export async function eraseOrders(tx: Transaction, userId: string): Promise<void> {
  await tx.query(
    `update orders set status = 'CANCELLED', check_at = case when method = 'CARD' then created_at end
     where user_id = $1 and status = 'PENDING'`,
    [userId],
  );
  await tx.query('update orders set checkout_url = null, instructions = null where user_id = $1', [userId]);
}
