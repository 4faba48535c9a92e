// What needs every match, not just the best: counts, and the order by date.
import { selectList, readListPosition, type ArticleColumn, type ArticleWith } from '../../articles/index.js';
import { countRows, Parameters, type Context } from '../../platform/index.js';
import { allEntries } from '../../text/search/bm25.js';
import { entriesFor } from './index-store.js';
import type { Search } from './prepare-search.js';

/** From this share of the index on, one pass over it is cheaper than a look-up for each match. */
const DENSE_SHARE = 0.05;

/** The SQL `from … where …` that gives each match as `articles a`. */
export function fromMatches(ctx: Context, { ranking, restriction }: Search, parameters: Parameters): string {
  const entries = allEntries(ranking);
  const tables = `${entriesFor(ctx.actor, parameters)} where ${restriction(parameters)}`;
  if (entries.length <= DENSE_SHARE * ranking.lastEntry) {
    return `from ${tables} and e.entry in (select unnest(${parameters.add(entries)}::int[]))`;
  }
  const bits = Buffer.alloc((ranking.lastEntry >> 3) + 1);
  for (const entry of entries) bits[entry >> 3] = (bits[entry >> 3] ?? 0) | (1 << (entry & 7));
  return `from ${tables} and case when e.entry <= ${ranking.lastEntry}
    then get_bit(${parameters.add(bits)}::bytea, e.entry) = 1 end`;
}

export async function countMatches(ctx: Context, search: Search): Promise<number> {
  const parameters = new Parameters();
  return countRows(ctx.db, fromMatches(ctx, search, parameters), parameters.values);
}

export function readNewestMatches<Column extends ArticleColumn>(
  ctx: Context,
  search: Search,
  { count, after }: { count: number; after?: string | null },
  columns: readonly Column[],
): Promise<ArticleWith<Column | 'listedAt'>[]> {
  const parameters = new Parameters();
  return ctx.db.query(
    `select ${selectList([...columns, 'listedAt'], ctx.actor, parameters)} ${fromMatches(ctx, search, parameters)}
       and ${after ? `(a.listed_at, a.id) < ${readListPosition(after, parameters)}` : 'true'}
     order by a.listed_at desc, a.id desc limit ${count}`,
    parameters.values,
  );
}
