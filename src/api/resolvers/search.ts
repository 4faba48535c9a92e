import { rebuildSearchIndex } from '../../pipeline/index.js';
import * as searching from '../../discovery/search/index.js';
import { noteMissedSearch } from '../../audience/statistics/index.js';
import { loadReadableArticles, selectedColumns } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

/** Articles and their connections come from other fields too; there, what belongs to a search is null. */
function ifSearched<Value>(parent: object, resolve: (search: searching.Search) => Value): Value | null {
  const { search } = parent as { search?: searching.Search };
  return search ? resolve(search) : null;
}

export const searchResolvers: Resolvers = {
  Query: {
    search: async (_, request, ctx, info) => {
      const page = await searching.searchArticles(ctx, request, selectedColumns(info, 'nodes'));
      if (page.nodes.length === 0) {
        await noteMissedSearch(ctx, request, page.search.query, ctx.clientAddress());
      }
      return page;
    },
    articleFacet: (_, request, ctx) => load(ctx, searching.countArticleFacets, request),
    searchCompletions: (_, request, ctx) => searching.completeSearch(ctx, request),
  },
  Mutation: {
    rebuildSearchIndex: (_, range, ctx) => rebuildSearchIndex(ctx, range),
  },
  ArticleConnection: {
    facet: (page, request, ctx) =>
      ifSearched(page, (search) => load(ctx, searching.countFacets, { ...request, search })),
    didYouMean: (page, _, ctx) => ifSearched(page, ({ query }) => searching.correctSpelling(ctx, query.text)),
    nearest: (page, { limit }, ctx, info) =>
      ifSearched(page, async (search) =>
        loadReadableArticles(ctx, await searching.findNearest(ctx, search, limit), info),
      ),
  },
  Article: {
    snippet: (article, { of }, ctx) =>
      ifSearched(article, (search) => load(ctx, searching.findSnippets, { id: article.id, search, of })),
    related: async ({ id }, request, ctx, info) =>
      loadReadableArticles(ctx, await searching.findRelated(ctx, id, request), info),
  },
};
