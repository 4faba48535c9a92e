// What needs every match, not just the best: counts, and the order by date.
import {
  lockedFor,
  selectList,
  readListPosition,
  type ArticleColumn,
  type ArticleWith,
} from '../../articles/index.js';
import { Parameters, type Context } from '../../platform/index.js';
import { allEntries } from '../../text/search/bm25.js';
import { hasPhrase } from '../../text/search/parse-query.js';
import { entriesFor } from './index-store.js';
import type { Search } from './prepare-search.js';

/** From this share of the index on, one pass over it is cheaper than a look-up for each match. */
const DENSE_SHARE = 0.1;

/** The SQL condition on `search_entries e` for the entries that the postings allow. */
function amongEntries(entries: number[], lastEntry: number, parameters: Parameters): string {
  if (entries.length <= DENSE_SHARE * lastEntry) {
    // As a literal, since `pg` would quote and escape each number.
    return `e.entry in (select unnest(${parameters.add(`{${entries.join()}}`)}::int[]))`;
  }
  const bits = Buffer.alloc((lastEntry >> 3) + 1);
  for (const entry of entries) bits[entry >> 3] = (bits[entry >> 3] ?? 0) | (1 << (entry & 7));
  return `case when e.entry <= ${lastEntry} then get_bit(${parameters.add(bits)}::bytea, e.entry) = 1 end`;
}

/** The SQL `from … where …` that gives each match as `articles a`. */
export function fromMatches(ctx: Context, { ranking, restriction }: Search, parameters: Parameters): string {
  return `from ${entriesFor(ctx.actor, parameters)}
    where ${restriction(parameters)} and ${amongEntries(allEntries(ranking), ranking.lastEntry, parameters)}`;
}

/** Counts the whole texts that match, and looks only at the articles that are hidden or locked to correct that. */
function countByExceptions(ctx: Context, { ranking, restriction }: Search, parameters: Parameters): string {
  const isMatch = amongEntries(allEntries(ranking), ranking.lastEntry, parameters);
  const isListed = restriction(parameters);
  return `select (select count(*) from search_entries e where not e.is_teaser and ${isMatch})
      + count(*) filter (where e.is_teaser and a.is_listed) - count(*) filter (where not e.is_teaser) as count
    from (select a.id, ${isListed} as is_listed from articles a
      where (${isListed}) is not true or ${lockedFor(ctx.actor, parameters)} offset 0) a
    join search_entries e on e.article_id = a.id where ${isMatch}`;
}

export async function countMatches(ctx: Context, search: Search): Promise<number> {
  const { filter, query, ranking } = search;
  const parameters = new Parameters();
  const mostPass =
    Object.values(filter).every((value) => value == null) &&
    !hasPhrase(query.condition) &&
    allEntries(ranking).length > DENSE_SHARE * ranking.lastEntry;
  const [row] = await ctx.db.query<{ count: string }>(
    mostPass
      ? countByExceptions(ctx, search, parameters)
      : `select count(*) ${fromMatches(ctx, search, parameters)}`,
    parameters.values,
  );
  return Number(row?.count);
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
