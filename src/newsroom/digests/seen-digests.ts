import { requireVersion, seenVersion, type Versioned } from '../../accounts/index.js';
import { requireRow, type Context, type Queryable } from '../../platform/index.js';
import { requireDroppedAnnotationsSeen } from './annotations.js';
import { DigestEntity, versionOfDigest, type Digest } from './digest.entity.js';
import { IS_SHOWN } from './entries.js';

/** The digest, if it is as the caller saw it. Nobody else can change it until the transaction ends. */
export async function lockSeenDigest(
  ctx: Context,
  tx: Queryable,
  id: string,
  version: number | null | undefined,
): Promise<Digest> {
  const digest = await requireRow(tx, DigestEntity, id, { lock: true });
  const subject = versionOfDigest(digest);
  requireVersion(subject, version ?? (await seenVersion(ctx, tx, subject)));
  return digest;
}

/** A list made from an earlier version would undo what colleagues have added or removed. A new order undoes neither. */
export async function requireEntriesSeen(
  ctx: Context,
  tx: Queryable,
  digest: Versioned,
  articleIds: string[],
): Promise<void> {
  const held = await tx.query<{ id: string }>(
    `select article_id as id from digest_entries e where digest_id = $1 and ${IS_SHOWN}`,
    [digest.id],
  );
  const listed = new Set(articleIds);
  if (held.length === listed.size && held.every(({ id }) => listed.has(id))) return;
  requireVersion(digest, await seenVersion(ctx, tx, digest));
  await requireDroppedAnnotationsSeen(ctx, tx, digest.id, articleIds);
}
