import { chunk } from 'es-toolkit/array';
import {
  idRanges,
  selectList,
  type ArticleColumn,
  type ArticleWith,
  type IdRange,
} from '../../articles/index.js';
import { inSteps, lookUpList, Parameters, type Context } from '../../platform/index.js';
import type { Hit } from '../../text/search/bm25.js';
import { entriesFor, INDEX_VERSION } from '../../pipeline/index.js';

/** Writes the SQL condition on `articles a` that a hit must pass. */
export type Restriction = (parameters: Parameters, range?: IdRange) => string;

export type FoundArticle<Column extends ArticleColumn> = ArticleWith<Column> & {
  hit: Hit;
  indexVersion: string;
};

export interface Match {
  entry: number;
  articleId: number;
}

export const LOOK_UPS_PER_STEP = 400;
const ARTICLES_PER_RANGE = 1500;
/** From this share of the index on, one pass over it is cheaper than a look-up for each entry. */
const DENSE_SHARE = 0.2;

/** SQL for the entries as `h`, each with its `search_entries e` and `articles a`. */
function lookUp(ctx: Context, entries: number[], parameters: Parameters): string {
  return `unnest(${lookUpList(entries, 'int', parameters)}) with ordinality as h (entry, place)
    join (${entriesFor(ctx.actor, parameters)}) on e.entry = h.entry`;
}

/** The first `limit` hits that pass the restriction, with their articles. */
export async function readHits<Column extends ArticleColumn>(
  ctx: Context,
  hits: Hit[],
  restriction: Restriction,
  columns: readonly Column[],
  limit: number,
): Promise<FoundArticle<Column>[]> {
  const found: FoundArticle<Column>[] = [];
  for (const step of chunk(hits, LOOK_UPS_PER_STEP)) {
    if (found.length >= limit) break;
    const parameters = new Parameters();
    const entries = step.map(({ entry }) => entry);
    const rows = await ctx.db.prepared<ArticleWith<Column> & { place: number; indexVersion: string }>(
      `select ${selectList(columns, ctx.actor, parameters)}, h.place::int as place, ${INDEX_VERSION} as "indexVersion"
       from ${lookUp(ctx, entries, parameters)}
       where ${restriction(parameters)} order by h.place limit ${Math.min(limit, LOOK_UPS_PER_STEP)}`,
      parameters.values,
    );
    found.push(...rows.map((row) => Object.assign(row, { hit: step[row.place - 1] as Hit })));
  }
  return found.slice(0, limit);
}

/** Those of the entries that hold what the caller may read of an article which passes the restriction. In no order. */
export async function readPassing(
  ctx: Context,
  entries: number[],
  lastEntry: number,
  restriction: Restriction,
): Promise<Match[]> {
  if (entries.length <= Math.max(LOOK_UPS_PER_STEP, DENSE_SHARE * lastEntry)) {
    return inSteps(entries, LOOK_UPS_PER_STEP, (step) =>
      readMatches(ctx, (parameters) => `${lookUp(ctx, step, parameters)} where ${restriction(parameters)}`),
    );
  }
  const isWanted = new Uint8Array(lastEntry + 1);
  for (const entry of entries) isWanted[entry] = 1;
  const passing: Match[] = [];
  for (const range of await idRanges(ctx, ARTICLES_PER_RANGE)) {
    const matches = await readMatches(
      ctx,
      (parameters) =>
        `${entriesFor(ctx.actor, parameters)} where ${range('e.article_id')} and ${restriction(parameters, range)}`,
    );
    passing.push(...matches.filter(({ entry }) => isWanted[entry]));
  }
  return passing;
}

async function readMatches(ctx: Context, from: (parameters: Parameters) => string): Promise<Match[]> {
  const parameters = new Parameters();
  const [row] = await ctx.db.query<{ entries: number[] | null; ids: number[] }>(
    `select to_json(array_agg(e.entry)) as entries, to_json(array_agg(a.id)) as ids from ${from(parameters)}`,
    parameters.values,
  );
  return row?.entries?.map((entry, place) => ({ entry, articleId: row.ids[place] as number })) ?? [];
}
