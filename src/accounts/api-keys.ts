import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { checkInput, Refusal, requireRow, shortText } from '../platform/index.js';
import type { Actor, Context, Role } from '../platform/index.js';
import { ApiKeyEntity, type ApiKey } from './api-key.entity.js';
import { requirePermission, ROLES } from './permissions.js';

export const API_KEY_PREFIX = 'glk_';

const newKeySchema = z.object({ name: shortText(), role: z.enum(ROLES) });

export async function createApiKey(
  ctx: Context,
  input: unknown,
): Promise<{ apiKey: ApiKey; secret: string }> {
  requirePermission(ctx.actor, 'manage API keys');
  const secret = API_KEY_PREFIX + randomBytes(32).toString('base64url');
  const apiKey = await ctx.db.manager.save(ApiKeyEntity, {
    ...checkInput(newKeySchema, input),
    secretHash: hashOf(secret),
    hint: secret.slice(-4),
    createdAt: ctx.now(),
  });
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
    [hashOf(secret)],
  );
  if (!key) throw new Refusal('UNAUTHENTICATED', 'The API key is unknown or has been revoked.');
  return { role: key.role, userId: null, apiKeyId: key.id };
}

// A fast hash is enough for 256 random bits.
function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('base64');
}
