import { topArticles } from '../../audience/ratings/index.js';
import * as statistics from '../../audience/statistics/index.js';
import { loadReadableArticles } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const aggregateResolvers: Resolvers = {
  Statistics: {
    intake: (scope, { step }, ctx) => statistics.intakeSeries(ctx, scope, step),
    audience: (scope, { step }, ctx) => statistics.audienceSeries(ctx, scope, step),
    portrait: (scope, request, ctx) => statistics.portraitOfContent(ctx, scope, request),
    cooccurrence: (scope, request, ctx) => statistics.cooccurrenceTable(ctx, scope, request),
    topArticles: async (scope, request, ctx, info) =>
      loadReadableArticles(ctx, await topArticles(ctx, scope, request), info),
  },
  Trait: {
    label: (trait, _, ctx) => load(ctx, statistics.labelsOfTraits, trait),
  },
};
