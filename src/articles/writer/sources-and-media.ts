// The lists on an article. No group of copies and no step of the pipeline waits for a change to them.
import type { Queryable } from '../../platform/index.js';
import type { ArticleImage } from '../media/image.js';

/** Records that the source lists the articles. With `isMain`, their content comes from it. */
export async function addArticleSource(
  tx: Queryable,
  ids: readonly string[],
  sourceId: string,
  { isMain = false } = {},
): Promise<void> {
  if (ids.length === 0) return;
  await tx.prepared(
    `update articles set source_id = case when $3 then $2::bigint else source_id end,
       source_ids = case when $3 then $2 || array_remove(source_ids, $2) else array_remove(source_ids, $2) || $2 end
     where id = any($1::bigint[])`,
    [ids, sourceId, isMain],
  );
}

export async function removeArticleSource(
  tx: Queryable,
  ids: readonly string[],
  sourceId: string,
): Promise<void> {
  await tx.query(
    'update articles set source_id = nullif(source_id, $2), source_ids = array_remove(source_ids, $2) where id = any($1)',
    [ids, sourceId],
  );
}

/** Makes these the article's images, unless it has been deleted. */
export async function setArticleMedia(tx: Queryable, id: string, media: ArticleImage[]): Promise<void> {
  await tx.query(
    `with article as (update articles set media = $2 where id = $1 returning id),
       dropped as (delete from article_media where article_id = $1 and hash <> all($3::text[]))
     insert into article_media select id, unnest($3::text[]) from article on conflict do nothing`,
    [id, JSON.stringify(media), media.map((image) => image.hash)],
  );
}
