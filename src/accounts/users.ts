import { IsNull } from 'typeorm';
import { z } from 'zod';
import {
  checkInput,
  clearAttempts,
  countAttempt,
  isUniqueViolation,
  nextVersion,
  pageOfRows,
  Refusal,
  requireRow,
  requireVersion,
  seenVersion,
  shortText,
  takeLock,
  withoutNulls,
  type Allowance,
  type Context,
  type Page,
  type PageRequest,
  type Queryable,
  type Role,
  type Versioned,
} from '../platform/index.js';
import { revokeOwned } from './owners.js';
import { generatePassword, hashPassword, passwordSchema, verifyPassword } from './passwords.js';
import { requirePermission, requireUserId, ROLES } from './permissions.js';
import { revokeAccess, revokeMailedTokens, startSession, type SignedIn } from './sessions.js';
import { UserEntity, VERIFIED, type User } from './user.entity.js';

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s\p{Cc}\p{Cs}@<>,;"]+@[^\s\p{Cc}\p{Cs}@<>,;"]+$/u, 'must be an e-mail address');

const newUserSchema = z.object({
  email: emailSchema,
  name: shortText(),
  password: passwordSchema,
  role: z.enum(ROLES),
});
const userChangesSchema = z.object({
  email: emailSchema.nullish(),
  name: shortText().nullish(),
  password: passwordSchema.nullish(),
  role: z.enum(ROLES).nullish(),
  disabled: z.boolean().nullish(),
});

type UnsavedUser = Omit<User, 'id' | 'version'>;

const VERSIONED_FIELDS = ['email', 'name', 'role', 'disabled'] as const;

export async function createUser(ctx: Context, input: unknown): Promise<User> {
  requirePermission(ctx.actor, 'manage users');
  const { password, ...fields } = checkInput(newUserSchema, input);
  return saveUser(ctx.db, await newUser(ctx, fields, password));
}

async function newUser(
  ctx: Context,
  fields: Pick<User, 'email' | 'name' | 'role'>,
  password: string,
): Promise<UnsavedUser> {
  const passwordHash = await hashPassword(password);
  return { ...fields, passwordHash, disabled: false, verifiedAt: ctx.now(), createdAt: ctx.now() };
}

export async function updateUser(
  ctx: Context,
  id: string,
  input: unknown,
  version?: number | null,
): Promise<User> {
  requirePermission(ctx.actor, 'manage users');
  const { password, ...changes } = checkInput(userChangesSchema, input);
  const passwordHash = password == null ? undefined : await hashPassword(password);
  // One field alone says just what is meant. Among several, some may be a form's copy of an earlier version.
  const mayBeStale = [password, ...Object.values(changes)].filter((value) => value != null).length > 1;

  return ctx.transaction(async (tx) => {
    // Or two admins could demote each other at once.
    await takeLock(tx, 'admins');
    const before = await requireRow(tx, UserEntity, id, { lock: true });
    const user: User = {
      ...before,
      ...withoutNulls(changes),
      passwordHash: passwordHash ?? before.passwordHash,
    };
    const account: Versioned = { ...before, kind: 'account' };
    requireVersion(account, version);
    if (VERSIONED_FIELDS.some((field) => user[field] !== before[field])) {
      if (version == null && mayBeStale && !onlyShutsOut(before, user)) {
        requireVersion(account, await seenVersion(ctx, tx, account));
      }
      user.version = await nextVersion(ctx, tx, account, version);
    }
    if (user.email !== before.email) await revokeMailedTokens(tx, id);
    await saveUser(tx, user);
    if (!(await hasAdmin(tx))) throw new Refusal('CONFLICT', 'The last admin cannot be demoted or disabled.');
    if (passwordHash || user.disabled) await revokeAccess(tx, id);
    if (before.role === 'ADMIN' && (user.disabled || user.role !== 'ADMIN')) await revokeOwned(tx, id);
    return user;
  });
}

/** Ends all of the user's sessions and starts a new one. */
export async function changePassword(
  ctx: Context,
  currentPassword: string,
  newPassword: string,
): Promise<SignedIn> {
  const user = await confirmPassword(ctx, currentPassword);
  checkInput(z.object({ newPassword: passwordSchema }), { newPassword });
  const passwordHash = await hashPassword(newPassword);
  await ctx.transaction(async (tx) => {
    await tx.manager.update(UserEntity, user.id, { passwordHash });
    await revokeAccess(tx, user.id);
  });
  return startSession(ctx, { ...user, passwordHash });
}

/** The caller's account, for what a stolen session must not be enough to do. */
export async function confirmPassword(ctx: Context, password: string): Promise<User> {
  const user = await requireRow(ctx.db, UserEntity, requireUserId(ctx.actor));
  const allowance: Allowance = ['GLEANER_WRONG_PASSWORDS', `user ${user.id}`];
  await countAttempt(ctx, allowance);
  if (!(await verifyPassword(password, user.passwordHash))) {
    throw new Refusal('FORBIDDEN', 'The current password is wrong.');
  }
  await clearAttempts(ctx, allowance);
  return user;
}

export function listUsers(ctx: Context, request: PageRequest, role?: Role | null): Promise<Page<User>> {
  requirePermission(ctx.actor, 'list users');
  return pageOfRows(ctx.db, UserEntity, role ? { role, ...VERIFIED } : VERIFIED, request);
}

/** Creates the first admin if there is none. Returns the sign-in when its password was generated. */
export async function ensureAdmin(ctx: Context): Promise<{ email: string; password: string } | null> {
  if (await hasAdmin(ctx.db)) return null;
  const { GLEANER_ADMIN_EMAIL: email, GLEANER_ADMIN_PASSWORD: password } = checkInput(
    z.object({ GLEANER_ADMIN_EMAIL: emailSchema, GLEANER_ADMIN_PASSWORD: passwordSchema }),
    {
      GLEANER_ADMIN_EMAIL: ctx.config.adminEmail,
      GLEANER_ADMIN_PASSWORD: ctx.config.adminPassword ?? generatePassword(),
    },
  );
  const admin = await newUser(ctx, { email, name: 'Admin', role: 'ADMIN' }, password);

  return ctx.transaction(async (tx) => {
    await takeLock(tx, 'admins');
    if (await hasAdmin(tx)) return null;
    await saveUser(tx, admin);
    return ctx.config.adminPassword ? null : { email, password };
  });
}

export function hasAdmin(db: Queryable): Promise<boolean> {
  return db.manager.existsBy(UserEntity, { role: 'ADMIN', disabled: false });
}

/** That is often urgent, and restores nothing that was taken away. */
function onlyShutsOut(before: User, after: User): boolean {
  const isPromoted = ROLES.indexOf(after.role) > ROLES.indexOf(before.role);
  return after.disabled && !isPromoted && after.email === before.email && after.name === before.name;
}

async function saveUser(db: Queryable, user: UnsavedUser): Promise<User> {
  // An unconfirmed registration has no claim to the address.
  if (user.verifiedAt) await db.manager.delete(UserEntity, { email: user.email, verifiedAt: IsNull() });
  try {
    return await db.manager.save(UserEntity, user);
  } catch (error) {
    if (isUniqueViolation(error)) throw new Refusal('CONFLICT', `${user.email} already has an account.`);
    throw error;
  }
}
