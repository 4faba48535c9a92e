import { Refusal, type Actor, type Role } from '../platform/index.js';

export const ROLES = ['READER', 'AUTHOR', 'MODERATOR', 'ADMIN'] as const satisfies Role[];

/** The lowest role that may do each thing. Every role may do what the ones before it may. */
const LOWEST_ROLE = {
  'rate articles': 'READER',
  'write comments': 'READER',

  'read gathered articles': 'AUTHOR',
  'read paid articles': 'AUTHOR',
  'read digests': 'AUTHOR',
  'search other services': 'AUTHOR',
  'see roles': 'AUTHOR',
  'write articles': 'AUTHOR',
  'read statistics': 'AUTHOR',
  'read notices': 'AUTHOR',
  'watch own work': 'AUTHOR',

  'read all drafts': 'MODERATOR',
  'edit all articles': 'MODERATOR',
  'delete articles': 'MODERATOR',
  'publish articles': 'MODERATOR',
  'see the moderation queue': 'MODERATOR',
  'triage articles': 'MODERATOR',
  'manage categories': 'MODERATOR',
  'correct duplicates': 'MODERATOR',
  'manage the gazetteer': 'MODERATOR',
  'read vocabulary': 'MODERATOR',
  'manage digests': 'MODERATOR',
  'manage periodicals': 'MODERATOR',
  'set prices': 'MODERATOR',
  'manage orders': 'MODERATOR',
  'assign digests': 'MODERATOR',
  'send digests': 'MODERATOR',
  'watch the newsroom': 'MODERATOR',
  'monitor sources': 'MODERATOR',
  'run sources': 'MODERATOR',
  'moderate comments': 'MODERATOR',
  'list users': 'MODERATOR',
  'watch all tasks': 'MODERATOR',
  'import articles': 'MODERATOR',
  'export articles': 'MODERATOR',

  'manage sources': 'ADMIN',
  'manage proxies': 'ADMIN',
  'manage webhooks': 'ADMIN',
  'manage deliveries': 'ADMIN',
  'manage jobs': 'ADMIN',
  'manage entity types': 'ADMIN',
  'manage vocabulary': 'ADMIN',
  'reanalyse articles': 'ADMIN',
  'rebuild the search index': 'ADMIN',
  'set rating weights': 'ADMIN',
  'read the audit log': 'ADMIN',
  'read metrics': 'ADMIN',
  'back up and restore': 'ADMIN',
  'manage users': 'ADMIN',
  'manage API keys': 'ADMIN',
} as const satisfies Record<string, Role>;

export type Permission = keyof typeof LOWEST_ROLE;

export const VISITOR: Actor = { role: null, userId: null };

export function can(actor: Pick<Actor, 'role'>, permission: Permission): boolean {
  return actor.role !== null && ROLES.indexOf(actor.role) >= ROLES.indexOf(LOWEST_ROLE[permission]);
}

export function requirePermission(actor: Actor, permission: Permission): void {
  if (can(actor, permission)) return;
  if (actor.role === null) throw new Refusal('UNAUTHENTICATED', `Sign in to ${permission}.`);
  throw new Refusal('FORBIDDEN', `It takes the role ${LOWEST_ROLE[permission]} to ${permission}.`);
}

/** The id of the person who is acting, for what an API key cannot do: write, vote, own a password. */
export function requireUserId(actor: Actor): string {
  if (actor.userId !== null) return actor.userId;
  if (actor.role === null) throw new Refusal('UNAUTHENTICATED', 'Sign in first.');
  throw new Refusal('FORBIDDEN', 'This needs a signed-in person, not an API key.');
}
