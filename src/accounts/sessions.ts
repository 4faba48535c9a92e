import { createHash, type KeyObject } from 'node:crypto';
import type JsonWebToken from 'jsonwebtoken';
import { LessThan } from 'typeorm';
import {
  allowanceOfClient,
  clearAttempts,
  countAttempt,
  HOUR_MS,
  networkOf,
  Refusal,
  signingKey,
  uncountAttempt,
  type Actor,
  type Allowance,
  type Context,
  type Role,
  type Transaction,
} from '../platform/index.js';
import { loadLater } from '../text/load-later.js';
import { verifyPassword } from './passwords.js';
import { requireUserId } from './permissions.js';
import { newSecret } from './secrets.js';
import { SessionEntity, UserEntity, VERIFIED, type User } from './user.entity.js';

const UUID_DIGITS = 32;

const jwt = loadLater<typeof JsonWebToken>('jsonwebtoken');

export interface SignedIn {
  token: string;
  expiresAt: Date;
  user: User;
}

export async function login(
  ctx: Context,
  typedEmail: string,
  password: string,
  address: string,
): Promise<SignedIn> {
  const email = typedEmail.trim().toLowerCase();
  // The tight limit is each client's own, or anybody could lock an account's owner out.
  const own: Allowance = ['GLEANER_WRONG_PASSWORDS', `${networkOf(address)} ${email}`];
  const shared: Allowance[] = [
    ...allowanceOfClient(ctx, 'GLEANER_WRONG_PASSWORDS_PER_CLIENT', address),
    ['GLEANER_WRONG_PASSWORDS_PER_ACCOUNT', email],
  ];
  await countAttempt(ctx, ...shared, own);
  const user = await ctx.db.manager.findOneBy(UserEntity, { email, ...VERIFIED });
  const passwordMatches = await verifyPassword(password, user?.passwordHash);
  if (!user || !passwordMatches || user.disabled) throw wrongCredentials();
  await clearAttempts(ctx, own);
  await uncountAttempt(ctx, ...shared);
  return startSession(ctx, user);
}

export async function startSession(ctx: Context, user: User): Promise<SignedIn> {
  const secret = newSecret();
  const expiresAt = new Date(ctx.now().getTime() + ctx.config.sessionHours * HOUR_MS);
  // The lock and the hash keep a sign-in that races a password change from outliving it.
  const started = await ctx.db.query(
    `insert into sessions (id, user_id, expires_at)
     select $1, id, $2 from users where id = $3 and password_hash = $4 for share
     returning id`,
    [sessionIdFor(secret), expiresAt, user.id, user.passwordHash],
  );
  if (started.length === 0) throw wrongCredentials();
  const claims = { sub: user.id, jti: secret, exp: Math.floor(expiresAt.getTime() / 1000) };
  return { token: jwt().sign(claims, await signingKey(ctx)), expiresAt, user };
}

export async function logout(ctx: Context, options: { everywhere: boolean }): Promise<void> {
  const userId = requireUserId(ctx.actor);
  await ctx.db.manager.delete(SessionEntity, options.everywhere ? { userId } : { id: ctx.actor.sessionId });
}

/** Ends the account's sessions, and the links that were mailed to it. */
export async function revokeAccess(tx: Transaction, userId: string): Promise<void> {
  await tx.manager.delete(SessionEntity, { userId });
  await revokeMailedTokens(tx, userId);
}

export async function revokeMailedTokens(tx: Transaction, userId: string): Promise<void> {
  await tx.query('delete from mailed_tokens where user_id = $1', [userId]);
}

/** Reads the role afresh each time, so that a change to the account takes effect at once. */
export async function actorOfSession(ctx: Context, token: string): Promise<Actor> {
  const sessionId = sessionIdOf(token, await signingKey(ctx));
  const [user] = await ctx.db.prepared<{ id: string; role: Role }>(
    `select users.id, users.role from sessions join users on users.id = sessions.user_id
     where sessions.id = $1 and not users.disabled and users.verified_at is not null`,
    [sessionId],
  );
  if (!user) throw new Refusal('UNAUTHENTICATED', 'The session has been ended. Sign in again.');
  return { role: user.role, userId: user.id, sessionId };
}

export async function deleteExpiredSessions(ctx: Context): Promise<void> {
  await ctx.db.manager.delete(SessionEntity, { expiresAt: LessThan(ctx.now()) });
}

// The signing key is in the database. With the token's secret there too, a dump would let its holder sign in.
function sessionIdFor(secret: string): string {
  return createHash('sha256').update(secret).digest('hex').slice(0, UUID_DIGITS);
}

function sessionIdOf(token: string, key: KeyObject): string | undefined {
  try {
    const claims = jwt().verify(token, key, { algorithms: ['HS256'] });
    return typeof claims === 'string' || !claims.jti ? undefined : sessionIdFor(claims.jti);
  } catch (error) {
    const fault = error instanceof jwt().TokenExpiredError ? 'has expired' : 'is not valid';
    throw new Refusal('UNAUTHENTICATED', `The token ${fault}. Sign in again.`);
  }
}

function wrongCredentials(): Refusal {
  return new Refusal('UNAUTHENTICATED', 'The e-mail address or the password is wrong.');
}
