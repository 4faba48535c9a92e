import { can } from '../../accounts/index.js';
import { groupedBy, type Context } from '../../platform/index.js';
import { SUPPLIER_IS_PUBLIC } from '../storing/secondary-sightings.js';

/** Where a work was found, and what it is called there. */
export interface WorkOrigin {
  sourceId: string | null;
  adapter: string | null;
  externalId: string | null;
  url: string | null;
}

/** For articles that the caller may read: their origins, oldest first, without the private ones unless for staff. */
export async function findOrigins(ctx: Context, articleIds: readonly string[]): Promise<WorkOrigin[][]> {
  const origins = await ctx.db.query<WorkOrigin & { articleId: string }>(
    `select a.id as "articleId", source.id as "sourceId",
       coalesce(source.adapter, nullif(split_part(s.supplier, ' ', 2), '')) as adapter,
       case when s.own_version is null then a.external_id
         else s.own_version #>> '{publication,externalId}' end as "externalId",
       case when s.own_version is null then a.url else s.own_version #>> '{publication,url}' end as url
     from sightings s join articles a on a.id = s.article_id left join sources source on source.id = s.source_id
     where s.article_id = any($1::bigint[]) and ($2 or s.own_version is null or ${SUPPLIER_IS_PUBLIC})
     order by s.id`,
    [articleIds, can(ctx.actor, 'read gathered articles')],
  );
  return groupedBy(articleIds, origins, (origin) => origin.articleId);
}
