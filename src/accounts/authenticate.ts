import { Refusal, type Actor, type Context } from '../platform/index.js';
import { actorOfApiKey, API_KEY_PREFIX } from './api-keys.js';
import { VISITOR } from './permissions.js';
import { actorOfSession } from './sessions.js';

/** Who sent this `Authorization` header. A bad token is refused, never taken for a visitor. */
export async function authenticate(ctx: Context, authorization: string | undefined): Promise<Actor> {
  if (!authorization) return VISITOR;
  const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  if (!token) throw new Refusal('UNAUTHENTICATED', 'The Authorization header must be "Bearer TOKEN".');
  return token.startsWith(API_KEY_PREFIX) ? actorOfApiKey(ctx, token) : actorOfSession(ctx, token);
}
