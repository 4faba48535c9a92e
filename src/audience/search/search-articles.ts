import { listedFor } from '../../articles/index.js';
import type { ArticleColumn, ArticleListRequest, ArticleWith } from '../../articles/index.js';
import { pageSize, toPage, type Context, type Page } from '../../platform/index.js';
import { allEntries, bestHits, narrowTo, weightOf, type Ranking } from '../../text/search/bm25.js';
import { markCandidates } from '../../text/search/candidates.js';
import { hasPhrase, type QueryWord } from '../../text/search/parse-query.js';
import { NO_POSTINGS, type Postings } from '../../text/search/postings.js';
import { countHits, readHits, readPassingEntries } from './hit-queries.js';
import type { FoundArticle, Restriction } from './hit-queries.js';
import { phraseCheck } from './phrase-check.js';
import { readPostings, recallPostings, type IndexView } from './read-postings.js';
import { readQuery, type ExpandedQuery } from './read-query.js';
import { readPosition, toPosition, type Statistics } from './search-cursor.js';

export interface SearchRequest extends ArticleListRequest {
  query: string;
}

/** Best first. The postings rank; the database then says which of the best the caller may see. */
export function searchArticles<Column extends ArticleColumn>(
  ctx: Context,
  request: SearchRequest,
  columns: readonly Column[],
): Promise<Page<ArticleWith<Column>>> {
  return findPage(ctx, { ...request, size: pageSize(request) }, columns);
}

/** The best `limit` matches that the caller may see, best first. Scores compare only within one answer. */
export async function rankArticles(
  ctx: Context,
  { limit, ...request }: Pick<SearchRequest, 'query' | 'filter'> & { limit: number },
): Promise<{ id: string; score: number }[]> {
  const { nodes } = await findPage(ctx, { ...request, size: limit }, []);
  return nodes.map(({ id, hit }) => ({ id, score: hit.score }));
}

async function findPage<Column extends ArticleColumn>(
  ctx: Context,
  request: SearchRequest & { size: number },
  columns: readonly Column[],
): Promise<Page<FoundArticle<Column>>> {
  const query = await readQuery(ctx.db, request.query);
  // The articles come with the index's version, so a search whose postings are in memory takes one statement.
  const recalled = recallPostings(ctx, query.terms);
  const page = recalled && (await rankPage(ctx, request, columns, query, recalled));
  if (page && page.nodes[0]?.indexVersion === recalled.version) return page;
  const index = await readPostings(ctx, query.terms);
  if (page && index.version === recalled.version) return page;
  return rankPage(ctx, request, columns, query, index);
}

async function rankPage<Column extends ArticleColumn>(
  ctx: Context,
  request: SearchRequest & { size: number },
  columns: readonly Column[],
  query: ExpandedQuery,
  index: IndexView,
): Promise<Page<FoundArticle<Column>>> {
  const { size } = request;
  const after = request.after ? readPosition(request.after, query.ranked.length) : null;
  const { ranking, statistics } = prepareRanking(query, index, after?.statistics);
  const restriction: Restriction = (parameters) =>
    `${listedFor(ctx.actor, request.filter ?? {}, parameters)} and ${phraseCheck(query, parameters)}`;

  // The first round nearly always fills the page. The last leaves nothing out, however narrow the filter.
  const found: FoundArticle<Column>[] = [];
  let lastTried = after?.hit ?? null;
  for (const limit of [2 * (size + 1), 50 * (size + 1), Infinity]) {
    // So few have passed that it is cheaper to ask which articles would, unless that means reading them all.
    const isNarrow = limit === Infinity && !hasPhrase(query.condition);
    const among = isNarrow ? await readPassingEntries(ctx, restriction) : null;
    const hits = bestHits(among ? narrowTo(ranking, among) : ranking, among ? size + 1 : limit, lastTried);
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
