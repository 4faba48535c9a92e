// What needs every match, not just the best.
import type { Context } from '../../platform/index.js';
import { allEntries } from '../../text/search/bm25.js';
import { withPhrases } from './entry-stems.js';
import { readPassing, type Match } from './hit-queries.js';
import { prepareSearch, type Search } from './prepare-search.js';
import { readPostings } from './read-postings.js';
import { readQuery } from './read-query.js';

const known = new WeakMap<Search, Promise<Match[]>>();

/** In no order. A search's count and facets share one reading. */
export function listMatches(ctx: Context, search: Search): Promise<Match[]> {
  const { ranking, restriction, phrases } = search;
  const matches =
    known.get(search) ??
    readPassing(ctx, allEntries(ranking), ranking.lastEntry, restriction).then((passing) =>
      withPhrases(ctx, passing, phrases),
    );
  known.set(search, matches);
  return matches;
}

export async function countMatches(ctx: Context, search: Search): Promise<number> {
  return (await listMatches(ctx, search)).length;
}

/** How many of a search's matches are matches of another query too. */
export async function countAlsoMatching(ctx: Context, search: Search, text: string): Promise<number> {
  const query = await readQuery(ctx, text, search.query.tablesVersion);
  const other = prepareSearch(ctx, query, search.filter, await readPostings(ctx, query.terms));
  const candidates = new Set(allEntries(other.ranking));
  const shared = (await listMatches(ctx, search)).filter(({ entry }) => candidates.has(entry));
  return (await withPhrases(ctx, shared, other.phrases)).length;
}
