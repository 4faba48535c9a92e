import { can } from '../../accounts/index.js';
import { groupedBy, type Context } from '../../platform/index.js';
import { GUEST_IS_PUBLIC } from '../storing/borrow-details.js';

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
    `select a.id as "articleId", s.id as "sourceId",
       coalesce(s.adapter, nullif(split_part(g.carrier, ' ', 2), '')) as adapter,
       case when g.own_version is null then a.external_id
         else g.own_version #>> '{publication,externalId}' end as "externalId",
       case when g.own_version is null then a.url else g.own_version #>> '{publication,url}' end as url
     from sightings g join articles a on a.id = g.article_id left join sources s on s.id = g.source_id
     where g.article_id = any($1::bigint[]) and ($2 or g.own_version is null or ${GUEST_IS_PUBLIC})
     order by g.id`,
    [articleIds, can(ctx.actor, 'read gathered articles')],
  );
  return groupedBy(articleIds, origins, (origin) => origin.articleId);
}
