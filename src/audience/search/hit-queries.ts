import { selectList, type ArticleColumn, type ArticleWith } from '../../articles/index.js';
import { Parameters, type Context } from '../../platform/index.js';
import type { Hit } from '../../text/search/bm25.js';
import { entriesFor, INDEX_VERSION } from './index-store.js';

/** Writes the SQL condition on `articles a` and `search_entries e` that a hit must pass. */
export type Restriction = (parameters: Parameters) => string;

export type FoundArticle<Column extends ArticleColumn> = ArticleWith<Column> & {
  hit: Hit;
  indexVersion: string;
};

/** The first `limit` hits that pass the restriction, with their articles. */
export async function readHits<Column extends ArticleColumn>(
  ctx: Context,
  hits: Hit[],
  restriction: Restriction,
  columns: readonly Column[],
  limit: number,
  checksPhrases = false,
): Promise<FoundArticle<Column>[]> {
  if (hits.length === 0) return [];
  const parameters = new Parameters();
  // As a literal, since `pg` would quote and escape each number.
  const entries = parameters.add(`{${hits.map((hit) => hit.entry).join()}}`);
  // A few hits are looked up one by one, by a kept plan. For many, the planner may start from the filter.
  // Phrases are too dear to check on any article but the hits, or after enough have passed.
  const oneByOne = checksPhrases || hits.length <= 2 * limit;
  const sql = `select ${selectList(columns, ctx.actor, parameters)}, h.place::int as place, ${INDEX_VERSION} as "indexVersion"
    from unnest(${oneByOne ? `(select ${entries}::int[])` : `${entries}::int[]`}) with ordinality as h (entry, place)
    join (${entriesFor(ctx.actor, parameters)}) on e.entry = h.entry
    where ${restriction(parameters)} order by h.place limit ${limit}`;
  const rows = await ctx.db[oneByOne ? 'prepared' : 'query']<
    ArticleWith<Column> & { place: number; indexVersion: string }
  >(sql, parameters.values);
  return rows.map((row) => Object.assign(row, { hit: hits[row.place - 1] as Hit }));
}

export async function readPassingEntries(ctx: Context, restriction: Restriction): Promise<number[]> {
  const parameters = new Parameters();
  const [row] = await ctx.db.query<{ entries: number[] | null }>(
    `select json_agg(e.entry) as entries from ${entriesFor(ctx.actor, parameters)}
     where ${restriction(parameters)}`,
    parameters.values,
  );
  return row?.entries ?? [];
}
