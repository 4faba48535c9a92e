import {
  findOrigins,
  findSourceLabels,
  originOf,
  referenceOf,
  saveSearchResults,
  scheduleSearch,
  searchSources,
  type SourceLabel,
} from '../../intake/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { load, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';

function sourceOf(
  { sourceId }: { sourceId: string | null },
  _: unknown,
  ctx: ApiContext,
): Promise<SourceLabel | null> | null {
  return sourceId === null ? null : load(ctx, findSourceLabels, sourceId);
}

export const federatedSearchResolvers: Resolvers = {
  Query: {
    searchSources: (_, request, ctx) => searchSources(ctx, request),
  },
  Mutation: {
    saveSearchResults: async (_, request, ctx, info) =>
      Promise.all(
        (await saveSearchResults(ctx, request)).map((id) =>
          id === null ? null : loadArticle(ctx, id, info),
        ),
      ),
    scheduleSearch: (_, request, ctx) => scheduleSearch(ctx, request),
  },
  Article: {
    origins: (article, _, ctx) => load(ctx, findOrigins, article.id),
  },
  RemoteResult: {
    reference: (result, _, ctx) => referenceOf(ctx, result),
    origins: ({ versions }) => versions.map(originOf),
  },
  ServiceStatus: { source: sourceOf },
  WorkOrigin: { source: sourceOf },
};
