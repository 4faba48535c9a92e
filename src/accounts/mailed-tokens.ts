// A token in a mail shows that whoever brings it back reads that mailbox.
import {
  allowanceOfClient,
  countAttempt,
  HOUR_MS,
  queueMail,
  Refusal,
  siteUrl,
  type Context,
  type Queryable,
  type Transaction,
} from '../platform/index.js';
import { hashPassword } from './passwords.js';
import { hashOfSecret, newSecret } from './secrets.js';
import { revokeAccess, startSession, type SignedIn } from './sessions.js';
import { UserEntity, type User } from './user.entity.js';

const PURPOSES = {
  'verify-email': {
    hours: 24,
    subject: 'Confirm your e-mail address',
    invitation: 'To finish registering, open this link within a day and choose a name and a password:',
  },
  'reset-password': {
    hours: 1,
    subject: 'Reset your password',
    invitation: 'To choose a new password, open this link within an hour:',
  },
};

/** Also the path of the page that the link opens. */
type Purpose = keyof typeof PURPOSES;

/** Counts alike whether or not the address has an account. */
export async function countMailRequest(
  ctx: Context,
  purpose: Purpose,
  email: string,
  clientAddress: string,
): Promise<void> {
  const ofClient = allowanceOfClient(ctx, 'GLEANER_MAILS_PER_CLIENT', clientAddress);
  await countAttempt(ctx, ...ofClient, ['GLEANER_MAILS_PER_MAILBOX', `${purpose} ${email}`]);
}

export async function mailToken(
  ctx: Context,
  tx: Transaction,
  purpose: Purpose,
  user: Pick<User, 'id' | 'email'>,
): Promise<void> {
  const { hours, subject, invitation } = PURPOSES[purpose];
  const token = newSecret();
  await tx.query(
    'insert into mailed_tokens (token_hash, user_id, purpose, expires_at) values ($1, $2, $3, $4)',
    [hashOfSecret(token), user.id, purpose, new Date(ctx.now().getTime() + hours * HOUR_MS)],
  );
  const link = `${ctx.config.frontendUrl ?? siteUrl(ctx)}/${purpose}?token=${token}`;
  const text = `${invitation}\n\n${link}\n\nIf you did not ask for this, ignore this mail.\n`;
  await queueMail(tx, { to: user.email, subject, text, confidential: true });
}

/** Sets the password of the token's account, ends its sessions and tokens, and signs in. */
export async function redeemToken(
  ctx: Context,
  purpose: Purpose,
  { token, password }: { token: string; password: string },
  changes: Partial<User> = {},
): Promise<SignedIn> {
  // First, so that a wrong token costs no hashing.
  const id = await ownerOf(ctx, ctx.db, purpose, token);
  const passwordHash = await hashPassword(password);
  const user = await ctx.transaction(async (tx) => {
    await tx.manager.update(UserEntity, id, { ...changes, passwordHash });
    // Again, now that the account's row is locked: only one of two parallel uses still finds the token.
    await ownerOf(ctx, tx, purpose, token);
    await revokeAccess(tx, id);
    return tx.manager.findOneByOrFail(UserEntity, { id });
  });
  return startSession(ctx, user);
}

async function ownerOf(ctx: Context, db: Queryable, purpose: Purpose, token: string): Promise<string> {
  const [owner] = await db.query<{ id: string }>(
    'select user_id as id from mailed_tokens where token_hash = $1 and purpose = $2 and expires_at > $3',
    [hashOfSecret(token.trim()), purpose, ctx.now()],
  );
  if (owner) return owner.id;
  throw new Refusal('BAD_USER_INPUT', 'The link is wrong, has expired or has been used. Ask for a new one.');
}

/** Also forgets the addresses that nobody confirmed. */
export async function deleteExpiredTokens(ctx: Context): Promise<void> {
  await ctx.db.query('delete from mailed_tokens where expires_at <= $1', [ctx.now()]);
  await ctx.db.query(
    'delete from users where verified_at is null and not exists (select from mailed_tokens where user_id = users.id)',
  );
}
