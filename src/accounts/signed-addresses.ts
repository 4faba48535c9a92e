// An <img> or a download link sends no bearer token, so the address itself carries the permission. It is signed
// together with its holder's role and password hash, and so stops working when either changes.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { isId, signingKey, type Actor, type Context, type Role } from '../platform/index.js';
import { VISITOR } from './permissions.js';

const HOUR_SECONDS = 3600;

interface Standing {
  actor: Actor;
  secretHash: string;
}

const STANDING_OF_KIND = new Map([
  ['user', 'select role, password_hash as "secretHash" from users where id = $1 and not disabled'],
  ['key', 'select role, secret_hash as "secretHash" from api_keys where id = $1'],
]);

// One answer may hold hundreds of addresses.
const standingOfCaller = new WeakMap<Actor, Promise<Standing | null>>();

/** With no `until`, valid for one to two hours: it changes only on the hour, so that browsers can cache what it leads to. */
export async function signPath(ctx: Context, path: string, until?: Date): Promise<string> {
  const usualEnd = (Math.floor(ctx.now().getTime() / 1000 / HOUR_SECONDS) + 2) * HOUR_SECONDS;
  const expires = String(until ? Math.floor(until.getTime() / 1000) : usualEnd);
  const holder = holderOf(ctx.actor);
  const standing = standingOfCaller.get(ctx.actor) ?? findStanding(ctx, holder);
  if (holder !== 'anyone') standingOfCaller.set(ctx.actor, standing);
  // The role is the one that the caller was let in with, in case it has changed since.
  const role = holder === 'anyone' ? null : ctx.actor.role;
  const signature = await signatureOf(ctx, [path, expires, holder, role, (await standing)?.secretHash]);
  return `${path}?for=${holder}&expires=${expires}&signature=${signature}`;
}

/** Whom the address was given to, or null if it is wrong, was revoked or had expired by `time`. */
export async function holderOfAddress(
  ctx: Context,
  path: string,
  query: URLSearchParams,
  time: Date = ctx.now(),
): Promise<Actor | null> {
  const expires = query.get('expires') ?? '';
  if (!(Number(expires) * 1000 > time.getTime())) return null;
  const holder = query.get('for') ?? '';
  const standing = await findStanding(ctx, holder);
  if (!standing) return null;
  const { actor, secretHash } = standing;
  const given = Buffer.from(query.get('signature') ?? '');
  const expected = Buffer.from(await signatureOf(ctx, [path, expires, holder, actor.role, secretHash]));
  return given.length === expected.length && timingSafeEqual(given, expected) ? actor : null;
}

function holderOf({ userId, apiKeyId }: Actor): string {
  if (userId !== null) return `user-${userId}`;
  return apiKeyId ? `key-${apiKeyId}` : 'anyone';
}

async function findStanding(ctx: Context, holder: string): Promise<Standing | null> {
  if (holder === 'anyone') return { actor: VISITOR, secretHash: '' };
  const [kind = '', id = ''] = holder.split('-');
  const statement = STANDING_OF_KIND.get(kind);
  if (!statement || !isId(id)) return null;
  const [row] = await ctx.db.prepared<{ role: Role; secretHash: string }>(statement, [id]);
  if (!row) return null;
  const identity = kind === 'user' ? { userId: id } : { userId: null, apiKeyId: id };
  return { actor: { role: row.role, ...identity }, secretHash: row.secretHash };
}

async function signatureOf(ctx: Context, parts: unknown[]): Promise<string> {
  return createHmac('sha256', await signingKey(ctx))
    .update(JSON.stringify(['address', ...parts]))
    .digest('base64url');
}
