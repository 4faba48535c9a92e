// A decision applies to the version that the person saw. A caller may name it. For one that does not, it is the
// last version that the API showed them.
import type { Actor, Context } from './context.js';
import type { Queryable } from './database/database.js';
import { Refusal } from './refusal.js';
import { daysAgo } from './time.js';

const REMEMBERED_DAYS = 30;

export interface Versioned {
  /** As a message names it. */
  kind: 'account' | 'annotation' | 'article' | 'comment' | 'digest';
  id: string;
  version: number;
}

/** Refuses unless `seen` is the current version. Null, for a caller who has not looked, passes. */
export function requireVersion({ kind, version }: Versioned, seen: number | null | undefined): void {
  if (seen == null || seen === version) return;
  throw new Refusal(
    'CONFLICT',
    `The ${kind} is at version ${version}, not ${seen}. Read what has changed and try again.`,
  );
}

/** The last version that the caller was shown, if any. */
export async function seenVersion(ctx: Context, db: Queryable, subject: Versioned): Promise<number | null> {
  const [version = null] = await seenVersions(ctx, db, [subject]);
  return version;
}

export async function seenVersions(
  ctx: Context,
  db: Queryable,
  subjects: readonly Versioned[],
): Promise<(number | null)[]> {
  const rows = await db.query<{ subject: string; version: number }>(
    'select subject, version from seen_versions where viewer = $1 and subject = any($2)',
    [viewerOf(ctx.actor), subjects.map(keyOf)],
  );
  const versions = new Map(rows.map(({ subject, version }) => [subject, version]));
  return subjects.map((subject) => versions.get(keyOf(subject)) ?? null);
}

/** Writes nothing for what the caller has seen before, since any write outdates the response cache. */
export async function markSeen(ctx: Context, db: Queryable, subjects: readonly Versioned[]): Promise<void> {
  await db.query(
    `insert into seen_versions as seen (viewer, user_id, seen_at, subject, version)
     select $1::text, $2::bigint, $3::timestamptz, shown.subject, max(shown.version)
     from unnest($4::text[], $5::int[]) as shown (subject, version)
     where not exists (
       select from seen_versions where viewer = $1 and subject = shown.subject and version >= shown.version)
     group by shown.subject order by shown.subject
     on conflict (viewer, subject) do update set version = excluded.version, seen_at = excluded.seen_at
     where seen.version < excluded.version`,
    [
      viewerOf(ctx.actor),
      ctx.actor.userId,
      ctx.now(),
      subjects.map(keyOf),
      subjects.map(({ version }) => version),
    ],
  );
}

/** The version that the caller's change makes. Having seen or `named` the one before it, they need not read their own. */
export async function nextVersion(
  ctx: Context,
  tx: Queryable,
  subject: Versioned,
  named?: number | null,
): Promise<number> {
  await tx.query(
    'update seen_versions set version = $3::int + 1 where viewer = $1 and subject = $2 and (version = $3 or $4)',
    [viewerOf(ctx.actor), keyOf(subject), subject.version, named === subject.version],
  );
  return subject.version + 1;
}

/** For a version with nothing new to read: whoever saw the one before it has seen this one. */
export async function carrySeenOver(tx: Queryable, subject: Versioned): Promise<void> {
  await tx.query('update seen_versions set version = $2 where subject = $1 and version = $2 - 1', [
    keyOf(subject),
    subject.version,
  ]);
}

/** For when the caller has dealt with it, so that a later round does not count as the same reading. */
export async function forgetSeen(ctx: Context, tx: Queryable, subject: Versioned): Promise<void> {
  await tx.query('delete from seen_versions where viewer = $1 and subject = $2', [
    viewerOf(ctx.actor),
    keyOf(subject),
  ]);
}

export async function forgetOldSeenVersions(ctx: Context): Promise<void> {
  await ctx.db.query('delete from seen_versions where seen_at < $1', [daysAgo(ctx, REMEMBERED_DAYS)]);
}

function viewerOf({ userId, apiKeyId }: Actor): string {
  if (userId !== null) return `user ${userId}`;
  return apiKeyId ? `key ${apiKeyId}` : 'system';
}

function keyOf({ kind, id }: Versioned): string {
  return `${kind} ${id}`;
}
