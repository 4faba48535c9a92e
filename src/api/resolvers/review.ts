import * as editorial from '../../newsroom/editorial/index.js';
import { loadArticle, loadReadableArticles } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';
import { reread } from './editorial.js';

const MAX_MISSED = 20;

export const reviewResolvers: Resolvers = {
  Mutation: {
    submitArticle: (_, { id }, ctx, info) =>
      editorial.submitArticle(ctx, id).then(() => reread(ctx, id, info)),
    requestArticleChanges: (_, { id, ...input }, ctx, info) =>
      editorial.requestArticleChanges(ctx, id, input).then(() => reread(ctx, id, info)),
    rejectArticle: (_, { id, ...input }, ctx, info) =>
      editorial.rejectArticle(ctx, id, input).then(() => reread(ctx, id, info)),
    publishArticle: (_, { id, ...input }, ctx, info) =>
      editorial.publishArticle(ctx, id, input).then(() => reread(ctx, id, info)),
    unpublishArticle: (_, { id, ...input }, ctx, info) =>
      editorial.unpublishArticle(ctx, id, input).then(() => reread(ctx, id, info)),
  },
  Article: {
    uniqueness: async ({ id }, _, ctx) =>
      (await load(ctx, editorial.findSubmissions, id))?.uniqueness ?? null,
    overlaps: async ({ id }, _, ctx) => (await load(ctx, editorial.findSubmissions, id))?.overlaps ?? null,
    assessment: ({ id }, _, ctx) => load(ctx, editorial.assessArticles, id),
    reviews: ({ id }, _, ctx) => load(ctx, editorial.reviewsOfArticles, id),
    scheduledFor: ({ id }, _, ctx) => load(ctx, editorial.findPublishingTimes, id),
  },
  Overlap: {
    source: ({ sourceId }, _, ctx, info) => loadArticle(ctx, sourceId, info),
  },
  Assessment: {
    missed: ({ missedIds }, _, ctx, info) => loadReadableArticles(ctx, missedIds.slice(0, MAX_MISSED), info),
  },
  Review: {
    reviewer: ({ reviewerId }, _, ctx) => loadUser(ctx, reviewerId),
  },
};
