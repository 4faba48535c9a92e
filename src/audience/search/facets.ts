import { can, requirePermission } from '../../accounts/index.js';
import { listedFor, lockedFor, type ArticleFilter } from '../../articles/index.js';
import { checkLimit, Parameters, type Context } from '../../platform/index.js';
import { fromMatches } from './matches.js';
import type { Search } from './prepare-search.js';

export interface FacetValue {
  value: string;
  label: string;
  count: number;
}

interface Facet {
  /** SQL on `articles a` for what is counted first. */
  key: string;
  /** SQL that gives a row for each value of a `key`. It runs once for all the articles that share one. */
  values?: string;
  /** The table whose ids they are. */
  table?: string;
  isDate?: boolean;
}

const byDate = (format: string): Facet => ({
  key: `date_bin('1 day', a.listed_at, timestamptz '2000-01-01 00:00Z')`,
  values: `to_char(key at time zone 'UTC', '${format}')`,
  isDate: true,
});

const FACETS = {
  SOURCE: { key: 'a.source_ids', values: 'unnest(key)', table: 'sources' },
  CATEGORY: { key: 'a.category_lineage_ids', values: 'unnest(key)', table: 'categories' },
  ENTITY: {
    key: 'unnest((select entity_ids from article_entities where article_id = a.id))',
    table: 'entities',
  },
  LANGUAGE: { key: 'a.language' },
  TONALITY: { key: 'a.tonality' },
  YEAR: byDate('YYYY'),
  MONTH: byDate('YYYY-MM'),
  DAY: byDate('YYYY-MM-DD'),
} satisfies Record<string, Facet>;

const MAX_VALUES = 500;

interface FacetRequest {
  by: keyof typeof FACETS;
  limit?: number | null;
}

export function countFacet(ctx: Context, search: Search, request: FacetRequest): Promise<FacetValue[]> {
  return countValues(ctx, request, (parameters) => fromMatches(ctx, search, parameters));
}

/** With no query to narrow it this may read every article, so it is not for the public. */
export function countArticleFacet(
  ctx: Context,
  request: FacetRequest & { filter?: ArticleFilter | null },
): Promise<FacetValue[]> {
  requirePermission(ctx.actor, 'read statistics');
  return countValues(
    ctx,
    request,
    (parameters) => `from articles a where ${listedFor(ctx.actor, request.filter ?? {}, parameters)}`,
  );
}

/** The commonest values first, or the latest dates. */
function countValues(
  ctx: Context,
  { by, limit }: FacetRequest,
  fromArticles: (parameters: Parameters) => string,
): Promise<FacetValue[]> {
  const { key, values = 'key', table, isDate }: Facet = FACETS[by];
  const parameters = new Parameters();
  // The names in a paid article's body are part of what is paid for.
  const isReadable = by === 'ENTITY' ? `not ${lockedFor(ctx.actor, parameters)}` : 'true';
  const isKnown = by === 'SOURCE' && !can(ctx.actor, 'read gathered articles') ? 'named.is_public' : 'true';
  return ctx.db.query(
    `select f.value::text as value, ${table ? 'named.name' : 'f.value'} as label, f.count
     from (select value, sum(count)::int as count
       from (select ${values} as value, count
         from (select ${key} as key, count(*) ${fromArticles(parameters)} and ${isReadable} group by 1) keys) v
       where value is not null group by value) f
     ${table ? `join ${table} named on named.id = f.value and ${isKnown}` : ''}
     order by ${isDate ? 'f.value desc' : 'f.count desc, f.value'} limit ${checkLimit('limit', limit, MAX_VALUES)}`,
    parameters.values,
  );
}
