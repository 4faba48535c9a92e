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
  /** SQL on `articles a` that gives a row for each of its values. */
  values: string;
  /** The table whose ids they are. */
  table?: string;
  isDate?: boolean;
}

const byDate = (format: string): Facet => ({
  values: `to_char(a.listed_at at time zone 'UTC', '${format}')`,
  isDate: true,
});

const FACETS = {
  SOURCE: { values: 'unnest(a.source_ids)', table: 'sources' },
  CATEGORY: { values: 'unnest(a.category_lineage_ids)', table: 'categories' },
  ENTITY: {
    values: 'unnest((select entity_ids from article_entities where article_id = a.id))',
    table: 'entities',
  },
  LANGUAGE: { values: 'a.language' },
  TONALITY: { values: 'a.tonality' },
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
  const { values, table, isDate }: Facet = FACETS[by];
  const parameters = new Parameters();
  // The names in a paid article's body are part of what is paid for.
  const isReadable = by === 'ENTITY' ? `not ${lockedFor(ctx.actor, parameters)}` : 'true';
  const isKnown = by === 'SOURCE' && !can(ctx.actor, 'read gathered articles') ? 'named.is_public' : 'true';
  return ctx.db.query(
    `select f.value::text as value, ${table ? 'named.name' : 'f.value'} as label, f.count
     from (select value, count(*)::int as count
       from (select ${values} as value ${fromArticles(parameters)} and ${isReadable}) v
       where value is not null group by value) f
     ${table ? `join ${table} named on named.id = f.value and ${isKnown}` : ''}
     order by ${isDate ? 'f.value desc' : 'f.count desc, f.value'} limit ${checkLimit('limit', limit, MAX_VALUES)}`,
    parameters.values,
  );
}
