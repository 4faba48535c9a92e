import { listedFor, selectList } from '../../articles/index.js';
import type { ArticleColumn, ArticleListRequest, ArticleWith } from '../../articles/index.js';
import { pageSize, Parameters, toPage, type Context, type Page } from '../../platform/index.js';
import { allEntries, bestHits, weightOf, type Hit, type Ranking } from '../../text/search/bm25.js';
import { markCandidates } from '../../text/search/candidates.js';
import type { QueryWord } from '../../text/search/parse-query.js';
import { NO_POSTINGS, type Postings } from '../../text/search/postings.js';
import { phraseCheck } from './phrase-check.js';
import { readPostings, type IndexView } from './read-postings.js';
import { readQuery, type ExpandedQuery } from './read-query.js';
import { readPosition, toPosition, type Statistics } from './search-cursor.js';

export interface SearchRequest extends ArticleListRequest {
  query: string;
}

/** Writes the SQL condition on `articles a` and `search_entries e` that a hit must pass. */
type Restriction = (parameters: Parameters) => string;

/** Best first. The postings rank; the database then says which of the best the caller may see. */
export async function searchArticles<Column extends ArticleColumn>(
  ctx: Context,
  request: SearchRequest,
  columns: readonly Column[],
): Promise<Page<ArticleWith<Column>>> {
  const size = pageSize(request);
  const query = await readQuery(ctx.db, request.query);
  const after = request.after ? readPosition(request.after, query.ranked.length) : null;
  const index = await readPostings(ctx, query.terms);
  const { ranking, statistics } = prepareRanking(query, index, after?.statistics);
  const restriction: Restriction = (parameters) =>
    `${listedFor(ctx.actor, request.filter ?? {}, parameters)} and ${phraseCheck(query, parameters)}`;

  // The first round nearly always fills the page. The last leaves nothing out, however narrow the filter.
  const found: (ArticleWith<Column> & { hit: Hit })[] = [];
  let lastTried = after?.hit ?? null;
  for (const limit of [2 * (size + 1), 50 * (size + 1), Infinity]) {
    const hits = bestHits(ranking, limit, lastTried);
    found.push(...(await readHits(ctx, hits, restriction, columns, size + 1)));
    if (found.length > size || hits.length < limit) break;
    lastTried = hits.at(-1) ?? null;
  }
  return toPage(
    found,
    size,
    ({ hit }) => toPosition(hit, statistics),
    () => countHits(ctx, allEntries(ranking), restriction),
  );
}

function prepareRanking(
  query: ExpandedQuery,
  index: IndexView,
  earlier: Statistics | undefined,
): { ranking: Ranking; statistics: Statistics } {
  const { lastEntry, entryCount, totalLength } = index;
  const listsOf = (word: QueryWord): Postings[] =>
    query.termsOf(word).map((term) => index.postings.get(term) ?? NO_POSTINGS);
  const words = query.ranked.map((word, position) => {
    const lists = listsOf(word);
    const matchCount = lists.reduce((sum, list) => sum + list.entries.length, 0);
    return { lists, weight: earlier?.weights[position] ?? weightOf(matchCount, entryCount) };
  });
  const averageLength = earlier?.averageLength ?? Math.ceil((totalLength + 1) / Math.max(entryCount, 1));
  return {
    ranking: { lastEntry, averageLength, words, candidates: markCandidates(query, lastEntry, listsOf) },
    statistics: { averageLength, weights: words.map((word) => word.weight) },
  };
}

/** The first `limit` hits that pass the restriction, with their articles. */
async function readHits<Column extends ArticleColumn>(
  ctx: Context,
  hits: Hit[],
  restriction: Restriction,
  columns: readonly Column[],
  limit: number,
): Promise<(ArticleWith<Column> & { hit: Hit })[]> {
  if (hits.length === 0) return [];
  const parameters = new Parameters();
  const entries = parameters.add(hits.map((hit) => hit.entry));
  // A few hits are looked up one by one, by a kept plan. For many, the planner may start from the filter.
  const areFew = hits.length <= 2 * limit;
  const sql = `select ${selectList(columns)}, h.place::int as place
    from unnest(${areFew ? `(select ${entries}::int[])` : `${entries}::int[]`}) with ordinality as h (entry, place)
    join search_entries e on e.entry = h.entry join articles a on a.id = e.article_id
    where ${restriction(parameters)} order by h.place limit ${limit}`;
  const rows = await ctx.db[areFew ? 'prepared' : 'query']<ArticleWith<Column> & { place: number }>(
    sql,
    parameters.values,
  );
  return rows.map((row) => Object.assign(row, { hit: hits[row.place - 1] as Hit }));
}

async function countHits(ctx: Context, entries: number[], restriction: Restriction): Promise<number> {
  const parameters = new Parameters();
  const [row] = await ctx.db.query<{ count: number }>(
    `select count(*)::int as count from unnest(${parameters.add(entries)}::int[]) as h (entry)
     join search_entries e on e.entry = h.entry join articles a on a.id = e.article_id
     where ${restriction(parameters)}`,
    parameters.values,
  );
  return row?.count ?? 0;
}
