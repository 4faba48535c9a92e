import {
  listPositionOf,
  type ArticleColumn,
  type ArticleListRequest,
  type ArticleWith,
} from '../../articles/index.js';
import { pageSize, toPage, type Context, type Page } from '../../platform/index.js';
import { bestFirst, type Hit } from '../../text/search/bm25.js';
import { findHits } from './find-hits.js';
import { readHits, type FoundArticle } from './hit-queries.js';
import { countMatches } from './matches.js';
import { readNewestMatches } from './newest-matches.js';
import { prepareSearch, type Search } from './prepare-search.js';
import { knownTablesVersion, readPostings, recallPostings, type IndexView } from './read-postings.js';
import { readQuery, type ExpandedQuery } from './read-query.js';
import { reorderBest } from './reorder-best.js';
import { readPosition, toPosition } from './search-cursor.js';

export interface SearchRequest extends ArticleListRequest {
  query: string;
  order?: 'RELEVANCE' | 'DATE' | 'BLEND' | null;
}

/** A page, and each article on it, knows its search, from which snippets and facets are made on request. */
export type SearchPage<Node> = Page<Node> & { search: Search };

type SizedRequest = SearchRequest & { size: number };

export async function searchArticles<Column extends ArticleColumn>(
  ctx: Context,
  request: SearchRequest,
  columns: readonly Column[],
): Promise<SearchPage<ArticleWith<Column>>> {
  const findPage = request.order === 'DATE' ? findNewestPage : findBestPage;
  return findPage(ctx, { ...request, size: pageSize(request) }, columns);
}

/** The best `limit` matches that the caller may see, best first. Scores compare only within one answer. */
export async function rankArticles(
  ctx: Context,
  { limit, ...request }: Pick<SearchRequest, 'query' | 'filter'> & { limit: number },
): Promise<{ id: string; score: number }[]> {
  const { nodes } = await findBestPage(ctx, { ...request, size: limit }, []);
  return nodes.map(({ id, hit }) => ({ id, score: hit.score }));
}

async function findNewestPage<Column extends ArticleColumn>(
  ctx: Context,
  { query: text, filter, size, after }: SizedRequest,
  columns: readonly Column[],
): Promise<SearchPage<ArticleWith<Column>>> {
  const { query, index } = await readCurrent(ctx, await readQuery(ctx, text, knownTablesVersion(ctx)));
  const search = prepareSearch(ctx, query, filter ?? {}, index);
  const rows = await readNewestMatches(ctx, search, { count: size + 1, after }, columns);
  return toSearchPage(ctx, search, rows, size, listPositionOf);
}

async function findBestPage<Column extends ArticleColumn>(
  ctx: Context,
  request: SizedRequest,
  columns: readonly Column[],
): Promise<SearchPage<FoundArticle<Column>>> {
  const known = await readQuery(ctx, request.query, knownTablesVersion(ctx));
  // The articles come with the index's version, so a search whose postings are in memory takes one statement.
  const recalled = recallPostings(ctx, known.terms);
  const page =
    recalled?.tablesVersion === known.tablesVersion &&
    (await rankPage(ctx, request, columns, known, recalled));
  if (page && page.nodes[0]?.indexVersion === recalled.version) return page;
  const { query, index } = await readCurrent(ctx, known);
  if (page && index.version === recalled.version) return page;
  return rankPage(ctx, request, columns, query, index);
}

/** The query's postings. If the thesaurus may have changed since the query was read, it is read again. */
async function readCurrent(
  ctx: Context,
  known: ExpandedQuery,
): Promise<{ query: ExpandedQuery; index: IndexView }> {
  const index = await readPostings(ctx, known.terms);
  if (index.tablesVersion === known.tablesVersion) return { query: known, index };
  const query = await readQuery(ctx, known.text, index.tablesVersion);
  const isRead = query.terms.every((term) => index.postings.has(term));
  return { query, index: isRead ? index : await readPostings(ctx, query.terms) };
}

async function rankPage<Column extends ArticleColumn>(
  ctx: Context,
  request: SizedRequest,
  columns: readonly Column[],
  query: ExpandedQuery,
  index: IndexView,
): Promise<SearchPage<FoundArticle<Column>>> {
  const position = request.after ? readPosition(request.after) : null;
  const search = prepareSearch(ctx, query, request.filter ?? {}, index, {
    earlier: position?.statistics,
    favoursRecent: request.order === 'BLEND',
  });
  const found = await findRanked(ctx, search, request, position?.hit ?? null, columns);
  return toSearchPage(ctx, search, found, request.size, ({ hit }) => toPosition(hit, search.statistics));
}

async function findRanked<Column extends ArticleColumn>(
  ctx: Context,
  search: Search,
  { size, order }: SizedRequest,
  after: Hit | null,
  columns: readonly Column[],
): Promise<FoundArticle<Column>[]> {
  const count = size + 1;
  if (order !== 'BLEND' && !search.query.isSentence) return findHits(ctx, search, count, columns, after);

  const { hits, boundary } = await reorderBest(ctx, search, order === 'BLEND');
  const isAhead = (hit: Hit): boolean => !after || bestFirst(after, hit) < 0;
  const found = await readHits(
    ctx,
    hits.filter(isAhead).slice(0, 2 * count),
    search.restriction,
    columns,
    count,
  );
  if (found.length === count || !boundary) return found;
  const start = isAhead(boundary) ? boundary : after;
  return [...found, ...(await findHits(ctx, search, count - found.length, columns, start))];
}

function toSearchPage<Node extends object>(
  ctx: Context,
  search: Search,
  rows: Node[],
  size: number,
  positionOf: (row: Node) => string[],
): SearchPage<Node> {
  for (const row of rows) Object.assign(row, { search });
  return { ...toPage(rows, size, positionOf, () => countMatches(ctx, search)), search };
}
