// What is recorded when an article is handed in: how unique it is.
import { can } from '../../accounts/index.js';
import type { ArticleBatch } from '../../articles/index.js';
import { defineEvent, inOrderOf, type Context, type Queryable } from '../../platform/index.js';
import type { Overlap, Uniqueness } from '../../text/analysis/index.js';
import { measureUniqueness } from '../../pipeline/index.js';

export const uniquenessChanged = defineEvent<{ authorId: string | null }>('uniqueness changed');

export interface Submission {
  /** The article's. */
  id: string;
  uniqueness: number;
  overlaps: Overlap[];
}

interface Outdated {
  id: string;
  contentVersion: number;
  authorId: string | null;
  ownShingles: number[];
}

/** Null for an article that was never submitted, and for callers who are not staff. */
export async function findSubmissions(
  ctx: Context,
  articleIds: readonly string[],
): Promise<(Submission | null)[]> {
  if (!can(ctx.actor, 'write articles')) return articleIds.map(() => null);
  const rows = await ctx.db.query<Submission>(
    `select article_id as id, uniqueness, overlapping as "overlaps"
     from submissions where article_id = any($1)`,
    [articleIds],
  );
  return inOrderOf(articleIds, rows);
}

export async function ownShinglesOf(db: Queryable, articleId: string): Promise<number[]> {
  const [row] = await db.query<Pick<Outdated, 'ownShingles'>>(
    'select own_shingles as "ownShingles" from submissions where article_id = $1',
    [articleId],
  );
  return row?.ownShingles ?? [];
}

/** A measurement never replaces that of a later text. */
export async function recordSubmission(
  tx: Queryable,
  article: { id: string; contentVersion: number },
  { share, overlaps, ownShingles }: Uniqueness,
): Promise<void> {
  await tx.query(
    `insert into submissions as s (article_id, content_version, uniqueness, overlapping, own_shingles)
     values ($1, $2, $3, $4, $5)
     on conflict (article_id) do update set (content_version, uniqueness, overlapping, own_shingles) =
       (excluded.content_version, excluded.uniqueness, excluded.overlapping, excluded.own_shingles)
     where s.content_version <= excluded.content_version`,
    [article.id, article.contentVersion, share, JSON.stringify(overlaps), ownShingles],
  );
}

/** Measures again those of the articles that were edited after they were submitted or published. */
export async function remeasureEdited(ctx: Context, { articleIds }: ArticleBatch): Promise<void> {
  const outdated = await ctx.db.query<Outdated>(
    `select a.id, a.content_version as "contentVersion", a.author_id as "authorId", s.own_shingles as "ownShingles"
     from submissions s join articles a on a.id = s.article_id
     where s.article_id = any($1) and a.status in ('SUBMITTED', 'SCHEDULED', 'PUBLISHED') and a.content_version <> s.content_version`,
    [articleIds],
  );
  for (const article of outdated) {
    const uniqueness = await measureUniqueness(ctx, article.id, article.ownShingles);
    await ctx.transaction(async (tx) => {
      await recordSubmission(tx, article, uniqueness);
      await tx.emit(uniquenessChanged, { authorId: article.authorId });
    });
  }
}
