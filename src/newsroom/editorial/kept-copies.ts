// An unpublished article is a draft again, which its buyers must not see. They keep the revision that was last out.
import { inOrderOf, type Context, type Queryable } from '../../platform/index.js';
import type { Preview } from './previews.js';

/** Notes the revision that is out, as the article leaves its readers. */
export async function keepForBuyers(tx: Queryable, articleId: string): Promise<void> {
  await tx.query(
    `insert into last_published (article_id, revision_id)
     select article_id, id from revisions where article_id = $1 order by version desc limit 1
     on conflict (article_id) do update set revision_id = excluded.revision_id`,
    [articleId],
  );
}

/** Null where the caller has not bought the article, and where it is published or in the trash. */
export async function findKeptCopies(
  ctx: Context,
  articleIds: readonly string[],
): Promise<(Preview | null)[]> {
  const rows = await ctx.db.query<Preview>(
    `select a.id, r.title, a.byline, a.language, r.html, r.media, false as "isOpen"
     from article_purchases p join articles a on a.id = p.article_id
       join last_published l on l.article_id = a.id join revisions r on r.id = l.revision_id
     where p.user_id = $1 and p.article_id = any($2) and a.status not in ('PUBLISHED', 'TRASHED')`,
    [ctx.actor.userId, articleIds],
  );
  return inOrderOf(articleIds, rows);
}
