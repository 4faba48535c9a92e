// An item that another supplier brought first makes no second article. Its sighting is secondary, and keeps the item as
// its own supplier gave it, in case it needs an article of its own after all.
import { groupBy } from 'es-toolkit/array';
import { insertArticles, removeArticleSource } from '../../articles/index.js';
import type { Transaction } from '../../platform/index.js';
import { completePublication, type Publication } from '../../sources/index.js';

const SEPARATED_AT_ONCE = 500;

/** Whether the supplier of the secondary sighting `s` is public. */
export const SUPPLIER_IS_PUBLIC = `coalesce((select is_public from sources where id = s.source_id),
  (s.own_version -> 'isPublic')::boolean)`;

/** The SQL condition for a public item behind a private article, where readers would not find it. */
export const IS_HIDDEN = `not a.is_public and ${SUPPLIER_IS_PUBLIC}`;

interface Secondary {
  id: string;
  articleId: string;
  sourceId: string | null;
  isPublic: boolean;
  publication: Publication;
}

/** Gives an article of its own to each secondary sighting `s` of an article `a` that the condition picks. Returns their ids. */
export async function separateSightings(
  tx: Transaction,
  condition: string,
  values: unknown[],
  now: Date,
): Promise<string[]> {
  // An item may have been kept before some field was added.
  const blank = completePublication({}, null);
  const newIds: string[] = [];
  for (;;) {
    const sightings = await tx.query<Secondary>(
      `select s.id, a.id as "articleId", s.source_id as "sourceId", ${SUPPLIER_IS_PUBLIC} as "isPublic",
         s.own_version -> 'publication' as publication
       from articles a join sightings s on s.article_id = a.id
       where s.own_version is not null and ${condition} order by s.supplier, s.id limit ${SEPARATED_AT_ONCE}`,
      values,
    );
    if (sightings.length === 0) return newIds;
    const articles = sightings.map(({ publication, sourceId, isPublic }) => ({
      ...blank,
      ...publication,
      sourceId,
      isPublic,
    }));
    const ids = await insertArticles(tx, articles, now);
    await tx.query(
      `update sightings set article_id = own.article_id, own_version = null
       from unnest($1::bigint[], $2::bigint[]) as own (id, article_id) where sightings.id = own.id`,
      [sightings.map(({ id }) => id), ids],
    );
    for (const [sourceId, leaving] of Object.entries(groupBy(sightings, ({ sourceId }) => sourceId ?? ''))) {
      const formerIds = leaving.map(({ articleId }) => articleId);
      if (sourceId) await removeArticleSource(tx, formerIds, sourceId);
    }
    newIds.push(...ids);
  }
}
