import { z } from 'zod';
import {
  checkInput,
  Refusal,
  requireRow,
  shortText,
  type Actor,
  type Context,
  type Role,
} from '../platform/index.js';
import { ApiKeyEntity, type ApiKey } from './api-key.entity.js';
import { lockOwner } from './owners.js';
import { requirePermission, ROLES } from './permissions.js';
import { hashOfSecret, newSecret } from './secrets.js';

export const API_KEY_PREFIX = 'glk_';

const newKeySchema = z.object({ name: shortText(), role: z.enum(ROLES) });

export async function createApiKey(
  ctx: Context,
  input: unknown,
): Promise<{ apiKey: ApiKey; secret: string }> {
  requirePermission(ctx.actor, 'manage API keys');
  const fields = checkInput(newKeySchema, input);
  const secret = API_KEY_PREFIX + newSecret();
  const apiKey = await ctx.transaction(async (tx) =>
    tx.manager.save(ApiKeyEntity, {
      ...fields,
      secretHash: hashOfSecret(secret),
      hint: secret.slice(-4),
      ownerId: await lockOwner(tx, ctx.actor),
      createdAt: ctx.now(),
    }),
  );
  return { apiKey, secret };
}

export async function revokeApiKey(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'manage API keys');
  await requireRow(ctx.db, ApiKeyEntity, id);
  await ctx.db.manager.delete(ApiKeyEntity, { id });
}

export function listApiKeys(ctx: Context): Promise<ApiKey[]> {
  requirePermission(ctx.actor, 'manage API keys');
  return ctx.db.manager.find(ApiKeyEntity, { order: { id: 'ASC' } });
}

export async function actorOfApiKey(ctx: Context, secret: string): Promise<Actor> {
  const [key] = await ctx.db.prepared<{ id: string; role: Role }>(
    'select id, role from api_keys where secret_hash = $1',
    [hashOfSecret(secret)],
  );
  if (!key) throw new Refusal('UNAUTHENTICATED', 'The API key is unknown or has been revoked.');
  return { role: key.role, userId: null, apiKeyId: key.id };
}
