import * as intake from '../../intake/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { load, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';

function sourceOf(
  { sourceId }: { sourceId: string | null },
  _: unknown,
  ctx: ApiContext,
): Promise<intake.SourceLabel | null> | null {
  return sourceId === null ? null : load(ctx, intake.findSourceLabels, sourceId);
}

export const federatedSearchResolvers: Resolvers = {
  Query: {
    searchSources: (_, request, ctx) => intake.searchSources(ctx, request),
  },
  Mutation: {
    saveSearchResults: async (_, request, ctx, info) =>
      Promise.all(
        (await intake.saveSearchResults(ctx, request)).map((id) =>
          id === null ? null : loadArticle(ctx, id, info),
        ),
      ),
    scheduleSearch: (_, request, ctx) => intake.scheduleSearch(ctx, request),
  },
  Article: {
    origins: (article, _, ctx) => load(ctx, intake.findOrigins, article.id),
  },
  RemoteResult: {
    reference: (result, _, ctx) => intake.referenceOf(ctx, result),
    origins: ({ versions }) => versions.map(intake.originOf),
  },
  ServiceStatus: { source: sourceOf },
  WorkOrigin: { source: sourceOf },
};
