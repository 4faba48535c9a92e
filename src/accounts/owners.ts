// API keys and webhooks belong to an admin, and last only while that person is one.
import { defineEvent, Refusal, type Actor, type Transaction } from '../platform/index.js';
import { ApiKeyEntity } from './api-key.entity.js';

/** An admin was disabled or given a lower role. Deleting an account runs the erasers instead. */
export const adminLeft = defineEvent<string>('admin left');

/**
 * The admin who owns what the caller makes: the person, or the owner of the key. Null if there is none.
 * They cannot leave until the transaction ends, so nothing that they are just making outlives them.
 */
export async function lockOwner(tx: Transaction, { userId, apiKeyId }: Actor): Promise<string | null> {
  const key = apiKeyId ? await tx.manager.findOneBy(ApiKeyEntity, { id: apiKeyId }) : undefined;
  if (key === null) throw new Refusal('UNAUTHENTICATED', 'The API key has been revoked.');
  const ownerId = key ? key.ownerId : userId;
  if (ownerId === null) return null;
  const admins = await tx.query(
    "select from users where id = $1 and role = 'ADMIN' and not disabled for share",
    [ownerId],
  );
  if (admins.length === 0) throw new Refusal('FORBIDDEN', 'The account is no longer an admin.');
  return ownerId;
}

/** Enabling the account again brings nothing back: it may have been disabled because it was in the wrong hands. */
export async function revokeOwned(tx: Transaction, userId: string): Promise<void> {
  await tx.manager.delete(ApiKeyEntity, { ownerId: userId });
  await tx.emit(adminLeft, userId);
}
