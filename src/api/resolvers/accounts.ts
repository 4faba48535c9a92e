import {
  can,
  changePassword,
  createApiKey,
  createUser,
  deleteOwnAccount,
  isRegistrationOpen,
  listApiKeys,
  listUsers,
  login,
  logout,
  register,
  requestPasswordReset,
  resetPassword,
  revokeApiKey,
  updateUser,
  UserEntity,
  verifyEmail,
  type SignedIn,
  type User,
} from '../../accounts/index.js';
import { exportOwnData } from '../../operations/index.js';
import { findRows } from '../../platform/index.js';
import { load, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';

function usersById(ctx: ApiContext, ids: readonly string[]): Promise<(User | null)[]> {
  return findRows(ctx.db, UserEntity, ids);
}

export function loadUser(ctx: ApiContext, id: string | null): Promise<User | null> | null {
  return id === null ? null : load(ctx, usersById, id);
}

// The request that signs in carries no token, yet its answer shows the account as its owner sees it.
const justSignedIn = new WeakSet<User>();

function welcome(session: SignedIn): SignedIn {
  justSignedIn.add(session.user);
  return session;
}

function isOwn(user: User, ctx: ApiContext): boolean {
  return user.id === ctx.actor.userId || justSignedIn.has(user);
}

export const accountResolvers: Resolvers = {
  Query: {
    me: (_, __, ctx) => loadUser(ctx, ctx.actor.userId),
    users: (_, { role, ...page }, ctx) => listUsers(ctx, page, role),
    myData: (_, __, ctx) => exportOwnData(ctx),
    registrationOpen: (_, __, ctx) => isRegistrationOpen(ctx),
    apiKeys: (_, __, ctx) => listApiKeys(ctx),
  },
  Mutation: {
    login: (_, { email, password }, ctx) => login(ctx, email, password, ctx.clientAddress()).then(welcome),
    register: (_, input, ctx) => register(ctx, input, ctx.clientAddress()).then(() => true),
    verifyEmail: (_, input, ctx) => verifyEmail(ctx, input).then(welcome),
    requestPasswordReset: (_, input, ctx) =>
      requestPasswordReset(ctx, input, ctx.clientAddress()).then(() => true),
    resetPassword: (_, input, ctx) => resetPassword(ctx, input).then(welcome),
    deleteMyAccount: (_, { password }, ctx) => deleteOwnAccount(ctx, password).then(() => true),
    logout: (_, options, ctx) => logout(ctx, options).then(() => true),
    changePassword: (_, { currentPassword, newPassword }, ctx) =>
      changePassword(ctx, currentPassword, newPassword),
    createUser: (_, { input }, ctx) => createUser(ctx, input),
    updateUser: (_, { id, input, version }, ctx) => updateUser(ctx, id, input, version),
    createApiKey: (_, input, ctx) => createApiKey(ctx, input),
    revokeApiKey: (_, { id }, ctx) => revokeApiKey(ctx, id).then(() => id),
  },
  User: {
    role: (user, _, ctx) => (isOwn(user, ctx) || can(ctx.actor, 'see roles') ? user.role : null),
    email: (user, _, ctx) => (isOwn(user, ctx) || can(ctx.actor, 'manage users') ? user.email : null),
    disabled: (user, _, ctx) => (can(ctx.actor, 'list users') ? user.disabled : null),
    version: (user, _, ctx) => (can(ctx.actor, 'manage users') ? user.version : null),
  },
  ApiKey: {
    owner: ({ ownerId }, _, ctx) => loadUser(ctx, ownerId),
  },
};
