import { uniq, uniqWith } from 'es-toolkit/array';
import { can, requirePermission } from '../../accounts/index.js';
import { listedFor, lockedFor, type ArticleFilter } from '../../articles/index.js';
import { findEntitiesById } from '../../newsroom/analysis/index.js';
import { checkLimit, Parameters, type Context } from '../../platform/index.js';
import { fromMatches } from './matches.js';
import type { Search } from './prepare-search.js';

export interface FacetValue {
  value: string;
  label: string;
  count: number;
}

interface Facet {
  /** SQL on `articles a`, or for entities on `article_entities n`, for what is counted first. */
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
  ENTITY: { key: 'unnest(n.entity_ids)', table: 'entities' },
  LANGUAGE: { key: 'a.language' },
  TONALITY: { key: 'a.tonality' },
  YEAR: byDate('YYYY'),
  MONTH: byDate('YYYY-MM'),
  DAY: byDate('YYYY-MM-DD'),
} satisfies Record<string, Facet>;

const MAX_VALUES = 500;

type FacetName = keyof typeof FACETS;

/** Writes the SQL `from … where …` for the `articles a` that are counted. */
type FromArticles = (parameters: Parameters) => string;

interface FacetRequest {
  by: FacetName;
  limit?: number | null;
}

export function countFacets(
  ctx: Context,
  requests: readonly (FacetRequest & { search: Search })[],
): Promise<FacetValue[][]> {
  return countTogether(
    ctx,
    requests,
    ({ search }) => search,
    ({ search }, parameters) => fromMatches(ctx, search, parameters),
  );
}

/** With no query to narrow it this may read every article, so it is not for the public. */
export function countArticleFacets(
  ctx: Context,
  requests: readonly (FacetRequest & { filter?: ArticleFilter | null })[],
): Promise<FacetValue[][]> {
  requirePermission(ctx.actor, 'read statistics');
  return countTogether(
    ctx,
    requests,
    ({ filter }) => JSON.stringify(filter ?? {}),
    ({ filter }, parameters) => `from articles a where ${listedFor(ctx.actor, filter ?? {}, parameters)}`,
  );
}

/** Finding the articles costs more than counting them, so requests about the same ones share a pass. */
async function countTogether<Request extends FacetRequest>(
  ctx: Context,
  requests: readonly Request[],
  subjectOf: (request: Request) => unknown,
  fromArticles: (request: Request, parameters: Parameters) => string,
): Promise<FacetValue[][]> {
  const limits = requests.map(({ limit }) => checkLimit('limit', limit, MAX_VALUES));
  // Entities come as several rows for an article, which would inflate the other counts.
  const sharePass = (one: Request, other: Request): boolean =>
    subjectOf(one) === subjectOf(other) && (one.by === 'ENTITY') === (other.by === 'ENTITY');
  const answers = new Map<Request, FacetValue[] | undefined>();
  await Promise.all(
    uniqWith(requests, sharePass).map(async (first) => {
      const sharing = requests.filter((request) => sharePass(first, request));
      const names = uniq(sharing.map(({ by }) => by));
      const counted = await countValues(ctx, names, Math.max(...limits), (parameters) =>
        fromArticles(first, parameters),
      );
      for (const request of sharing) answers.set(request, counted[request.by]);
    }),
  );
  return requests.map((request, place) => answers.get(request)?.slice(0, limits[place]) ?? []);
}

async function countValues(
  ctx: Context,
  names: FacetName[],
  limit: number,
  fromArticles: FromArticles,
): Promise<Partial<Record<FacetName, FacetValue[]>>> {
  const parameters = new Parameters();
  const keys = uniq(names.map((name) => FACETS[name].key));
  // The names in a paid article's body are part of what is paid for.
  const from = names.includes('ENTITY')
    ? `from article_entities n
       where n.article_id in (select a.id ${fromArticles(parameters)} and not ${lockedFor(ctx.actor, parameters)})`
    : fromArticles(parameters);
  const lists = names.map((name) => {
    const values = selectValues(ctx, name, `key${keys.indexOf(FACETS[name].key)}`);
    return `array(select to_json(v) from (${values} limit ${limit}) v) as "${name}"`;
  });
  // Each row of `counted` has one key, and null for the others.
  const [row] = await ctx.db.query<Record<FacetName, FacetValue[]>>(
    `with counted as (
       select ${keys.map((key, place) => `${key} as key${place}`).join()}, count(*) ${from}
       group by grouping sets (${keys.map((_, place) => place + 1).join()})
     ) select ${lists.join()}`,
    parameters.values,
  );
  if (row?.ENTITY) row.ENTITY = await withOpenNames(ctx, row.ENTITY);
  return row ?? {};
}

/** An entity's stored name may come from an article that the caller cannot read. */
async function withOpenNames(ctx: Context, counts: FacetValue[]): Promise<FacetValue[]> {
  const entities = await findEntitiesById(
    ctx,
    counts.map(({ value }) => value),
  );
  return counts.flatMap((count, place) => {
    const entity = entities[place];
    return entity ? [{ ...count, label: entity.name }] : [];
  });
}

/** The commonest values first, or the latest dates. */
function selectValues(ctx: Context, name: FacetName, column: string): string {
  const { values = 'key', table, isDate }: Facet = FACETS[name];
  const isKnown = name === 'SOURCE' && !can(ctx.actor, 'read gathered articles') ? 'named.is_public' : 'true';
  // Articles that both say "Monday" have no subject in common.
  const isSubject = name === 'ENTITY' ? `not 'DATE' = any(named.types)` : 'true';
  return `select f.value::text as value, ${table ? 'named.name' : 'f.value'} as label, f.count
    from (select value, sum(count)::int as count
      from (select ${values} as value, count from (select ${column} as key, count from counted) keys) v
      where value is not null group by value) f
    ${table ? `join ${table} named on named.id = f.value and ${isKnown} and ${isSubject}` : ''}
    order by ${isDate ? 'f.value desc' : 'f.count desc, f.value'}`;
}
