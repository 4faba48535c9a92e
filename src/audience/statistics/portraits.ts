// What the content is about. Both tables read a bounded number of articles, so their time does not grow with the archive.
import { checkLimit, Parameters, type Context } from '../../platform/index.js';
import { listReleased } from '../../articles/index.js';
import { isSubject, valuesOf, type Aspect, type Trait } from './aspects.js';
import { during, onDaysOf, type Scope } from './scope.js';

const MAX_ARTICLES = 5000;
const MAX_PORTRAIT_ROWS = 200;
const MAX_TABLE_SIDE = 50;

interface Basis {
  articles: number;
  isPartial: boolean;
}

export interface PortraitRow {
  trait: Trait;
  articles: number;
  share: number;
  positive: number;
  neutral: number;
  negative: number;
  views: number;
}

export interface Pair {
  row: Trait;
  column: Trait;
  articles: number;
  lift: number;
}

export async function portraitOfContent(
  ctx: Context,
  scope: Scope,
  { by, limit }: { by: Aspect; limit: number },
): Promise<Basis & { rows: PortraitRow[] }> {
  const size = checkLimit('limit', limit, MAX_PORTRAIT_ROWS);
  const { ids, ...basis } = await chooseArticles(ctx, scope);
  const parameters = new Parameters();
  const rows = await ctx.db.query<Omit<PortraitRow, 'trait' | 'share'> & { value: string }>(
    `with chosen as materialized (
       select ${valuesOf(by, ctx.actor, parameters)} as traits, a.tonality, (
         select sum(direct + referred) from daily_views where article_id = a.id and ${onDaysOf(scope, parameters)}
       ) as views
       from articles a where a.id = any(${parameters.add(ids)})
     )
     select * from (
       select value, count(*)::int as articles, coalesce(sum(views), 0)::int as views,
         count(*) filter (where tonality = 'POSITIVE')::int as positive,
         count(*) filter (where tonality = 'NEUTRAL')::int as neutral,
         count(*) filter (where tonality = 'NEGATIVE')::int as negative
       from chosen, unnest(traits) as value group by value order by articles desc, value offset 0
     ) commonest where ${isSubject(by, 'value')} order by articles desc, value limit ${size}`,
    parameters.values,
  );
  return {
    ...basis,
    rows: rows.map(({ value, ...row }) => ({
      ...row,
      trait: { aspect: by, value },
      share: row.articles / basis.articles,
    })),
  };
}

/** Pairs of the `limit` commonest values of each aspect, the commonest pair first. */
export async function cooccurrenceTable(
  ctx: Context,
  scope: Scope,
  { rows, columns, limit }: { rows: Aspect; columns: Aspect; limit: number },
): Promise<Basis & { pairs: Pair[] }> {
  const size = checkLimit('limit', limit, MAX_TABLE_SIDE);
  const { ids, ...basis } = await chooseArticles(ctx, scope);
  const down = await readSide(ctx, ids, rows, size);
  const across = rows === columns ? down : await readSide(ctx, ids, columns, size);

  const pairs = down.flatMap((row, position) =>
    // A table of one aspect against itself is symmetrical, so each pair stands once.
    across.slice(across === down ? position + 1 : 0).map((column) => {
      const articles = [...row.articleIds].filter((id) => column.articleIds.has(id)).length;
      const expected = (row.articleIds.size * column.articleIds.size) / basis.articles;
      return { row: row.trait, column: column.trait, articles, lift: articles / expected };
    }),
  );
  return {
    ...basis,
    pairs: pairs
      .filter((pair) => pair.articles > 0)
      .sort((a, b) => b.articles - a.articles || b.lift - a.lift),
  };
}

async function readSide(
  { actor, db }: Context,
  ids: string[],
  aspect: Aspect,
  size: number,
): Promise<{ trait: Trait; articleIds: Set<string> }[]> {
  const parameters = new Parameters();
  const rows = await db.query<{ value: string; ids: string[] }>(
    `select value, ids from (
       select value, count(*) as articles, array_agg(a.id) as ids
       from articles a, unnest(${valuesOf(aspect, actor, parameters)}) as value
       where a.id = any(${parameters.add(ids)}) group by value order by articles desc, value offset 0
     ) commonest where ${isSubject(aspect, 'value')} order by articles desc, value limit ${size}`,
    parameters.values,
  );
  return rows.map((row) => ({ trait: { aspect, value: row.value }, articleIds: new Set(row.ids) }));
}

/** The scope's newest articles. */
async function chooseArticles(ctx: Context, scope: Scope): Promise<Basis & { ids: string[] }> {
  const condition = (parameters: Parameters): string =>
    `${during('a.listed_at', scope, parameters)} and ${scope.filter.condition?.(parameters) ?? 'true'}`;
  const rows = await listReleased(ctx, { ...scope.filter, condition }, [], MAX_ARTICLES + 1);
  const ids = rows.slice(0, MAX_ARTICLES).map((row) => row.id);
  return { ids, articles: ids.length, isPartial: rows.length > MAX_ARTICLES };
}
