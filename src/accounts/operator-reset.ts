import { Refusal, type Context } from '../platform/index.js';
import { generatePassword } from './passwords.js';
import { requirePermission } from './permissions.js';
import { UserEntity, VERIFIED, type User } from './user.entity.js';
import { updateUser } from './users.js';

/** For whoever runs the server and is locked out of it. With no address, it means the one admin. */
export async function setPasswordAsOperator(
  ctx: Context,
  email: string | undefined,
  password = generatePassword(),
): Promise<Pick<User, 'email' | 'disabled'> & { password: string }> {
  requirePermission(ctx.actor, 'manage users');
  const { id } = email === undefined ? await findTheAdmin(ctx) : await findAccount(ctx, email);
  const user = await updateUser(ctx, id, { password });
  return { email: user.email, disabled: user.disabled, password };
}

async function findAccount(ctx: Context, email: string): Promise<User> {
  const user = await ctx.db.manager.findOneBy(UserEntity, { email: email.trim().toLowerCase(), ...VERIFIED });
  if (!user) throw new Refusal('NOT_FOUND', `No account has the address ${email}.`);
  return user;
}

async function findTheAdmin(ctx: Context): Promise<User> {
  const admins = await ctx.db.manager.findBy(UserEntity, { role: 'ADMIN', disabled: false });
  if (!admins[0]) throw new Refusal('NOT_FOUND', 'There is no admin yet. "gleaner serve" makes the first.');
  if (admins.length === 1) return admins[0];
  const addresses = admins.map(({ email }) => email).join(', ');
  throw new Refusal('BAD_USER_INPUT', `There are several admins. Name one of them: ${addresses}.`);
}
