// Moderators work on a digest at the same time. None of them replaces, drops or sends what they have not seen.
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import {
  checkInput,
  isId,
  markSeen,
  nextVersion,
  notFound,
  Refusal,
  requireRow,
  requireVersion,
  seenVersion,
  seenVersions,
  type Context,
  type Queryable,
  type Versioned,
} from '../../platform/index.js';
import { removeUnprintable } from '../../text/html/characters.js';
import { IS_RELEASED } from '../../articles/index.js';
import { DigestEntity, versionOfDigest, type Digest } from './digest.entity.js';
import { briefOf } from './entries.js';

interface StoredAnnotation {
  digestId: string;
  articleId: string;
  annotation: string | null;
  version: number;
}

const STORED = `select digest_id as "digestId", article_id as "articleId", annotation, version
  from digest_entries e where digest_id = $1`;

const annotationSchema = z.object({ annotation: z.string().max(2000).nullish() });

/** Each has a version of its own, so that moderators can work on different entries at once. */
export function annotationOf({ digestId, articleId, version }: StoredAnnotation): Versioned {
  return { kind: 'annotation', id: `${digestId}/${articleId}`, version };
}

/** With no annotation, the entry follows the article's summary again. */
export async function annotateDigestEntry(
  ctx: Context,
  input: { digestId: string; articleId: string; annotation?: string | null; version?: number | null },
): Promise<Digest> {
  requirePermission(ctx.actor, 'manage digests');
  const annotation = removeUnprintable(checkInput(annotationSchema, input).annotation ?? '').trim() || null;

  return ctx.transaction(async (tx) => {
    const digest = await requireRow(tx, DigestEntity, input.digestId, { lock: true });
    const [stored] = await tx.query<StoredAnnotation>(`${STORED} and article_id = $2`, [
      digest.id,
      isId(input.articleId) ? input.articleId : null,
    ]);
    if (!stored) throw notFound('article in this digest', input.articleId);
    if (annotation === stored.annotation) return digest;
    if (input.version == null) await requireSeen(ctx, tx, [stored]);
    else requireVersion(annotationOf(stored), input.version);

    const saved = { ...stored, annotation, version: stored.version + 1 };
    await tx.query(
      'update digest_entries set annotation = $3, version = $4 where digest_id = $1 and article_id = $2',
      [digest.id, saved.articleId, annotation, saved.version],
    );
    await markSeen(ctx, tx, [annotationOf(saved)]);
    const version = await nextVersion(ctx, tx, versionOfDigest(digest));
    return tx.manager.save(DigestEntity, { ...digest, version, updatedAt: ctx.now() });
  });
}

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
  // An entry whose article is unpublished or in the trash is shown to nobody.
  const shown = await tx.query<StoredAnnotation>(
    `${STORED} and exists (select from articles a where a.id = e.article_id and ${IS_RELEASED})`,
    [digest.id],
  );
  const listed = new Set(articleIds);
  const dropped = shown.filter(({ articleId }) => !listed.has(articleId));
  if (shown.length === listed.size && dropped.length === 0) return;
  requireVersion(digest, await seenVersion(ctx, tx, digest));
  await requireSeen(ctx, tx, dropped);
}

async function requireSeen(ctx: Context, tx: Queryable, entries: StoredAnnotation[]): Promise<void> {
  const seen = await seenVersions(ctx, tx, entries.map(annotationOf));
  const unseen = entries.find(({ annotation, version }, place) => annotation && seen[place] !== version);
  if (!unseen?.annotation) return;
  throw new Refusal(
    'CONFLICT',
    `Article ${unseen.articleId} has an annotation that you have not seen: "${briefOf(unseen.annotation)}". ` +
      "Read the digest's entries and try again.",
  );
}
