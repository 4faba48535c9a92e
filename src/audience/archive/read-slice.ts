import { listArticles, lockedFor, type ArticleFilter } from '../../articles/index.js';
import { inOrderOf, Parameters, type Context } from '../../platform/index.js';
import type { Period } from '../../text/questions/index.js';
import { searchArticles } from '../search/index.js';

export interface Slice {
  /** What to search for. Without it, the newest articles are taken. */
  query: string | null;
  period: Partial<Period> | null;
  filter?: ArticleFilter;
  limit: number;
  order?: 'DATE';
  after?: string | null;
}

export interface ArchivedArticle {
  id: string;
  day: string;
  /** One for each way that the article writes an entity. */
  names: { entityId: string; text: string; types: string[]; count: number }[];
}

/** The articles of a part of the archive whose whole text the caller may read. */
export async function readSlice(
  ctx: Context,
  { query, period, filter: given, limit, order, after }: Slice,
): Promise<{ articles: ArchivedArticle[]; next: string | null }> {
  const filter = {
    ...given,
    condition: (parameters: Parameters) => `not ${lockedFor(ctx.actor, parameters)}`,
    from: period?.from ? new Date(`${period.from}T00:00:00Z`) : null,
    to: period?.to ? new Date(`${period.to}T23:59:59.999Z`) : null,
  };
  const request = { filter, first: limit, after };
  const page = await (query
    ? searchArticles(ctx, { ...request, query, order }, [])
    : listArticles(ctx, request, []));
  const ids = page.nodes.map(({ id }) => id);
  const parameters = new Parameters();
  const rows = await ctx.db.query<ArchivedArticle>(
    `select a.id, to_char(a.listed_at at time zone 'UTC', 'YYYY-MM-DD') as day, (
       select coalesce(json_agg(json_build_object('entityId', e.id::text, 'text', f.text, 'count', c.count,
         'types', array(select unnest(lineage) from entity_types where name = any(e.types)))), '[]')
       from unnest(n.forms, n.form_entity_ids) as f (text, id)
         join unnest(n.entity_ids, n.counts) as c (id, count) using (id) join entities e using (id)
     ) as names
     from articles a join article_entities n on n.article_id = a.id and n.content_version = a.content_version
     where a.id = any(${parameters.add(ids)})`,
    parameters.values,
  );
  return {
    articles: inOrderOf(ids, rows).filter((row) => row !== null),
    next: page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null,
  };
}
