import { myInterests, recommendArticles } from '../../audience/recommendations/index.js';
import * as statistics from '../../audience/statistics/index.js';
import * as suggestions from '../../audience/suggested-digests/index.js';
import { findCategories } from '../../pipeline/index.js';
import { prioritiesOfDigests } from '../../newsroom/assignments/index.js';
import { findDigests } from '../../newsroom/digests/index.js';
import { loadArticle, loadReadableArticles } from '../graphql/article-selection.js';
import { load, required } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const feedbackResolvers: Resolvers = {
  Query: {
    myInterests: (_, request, ctx) => myInterests(ctx, request),
    recommendations: (_, request, ctx) => recommendArticles(ctx, request),
    digestSuggestions: (_, { status }, ctx) => suggestions.listSuggestions(ctx, status),
    missedSearches: (_, request, ctx) => statistics.listMissedSearches(ctx, request),
  },
  Mutation: {
    clearReadingHistory: (_, __, ctx) => statistics.clearReadingHistory(ctx),
    refreshDigestSuggestions: (_, __, ctx) => suggestions.refreshSuggestions(ctx),
    acceptDigestSuggestion: (_, { id, ...input }, ctx) => suggestions.acceptSuggestion(ctx, id, input),
    dismissDigestSuggestion: (_, { id }, ctx) => suggestions.dismissSuggestion(ctx, id),
  },
  Digest: {
    priority: ({ id }, _, ctx) => load(ctx, prioritiesOfDigests, id),
  },
  Recommendation: {
    article: ({ articleId }, _, ctx, info) =>
      required('article', articleId, loadArticle(ctx, articleId, info)),
  },
  DigestSuggestion: {
    category: ({ categoryId }, _, ctx) => (categoryId ? load(ctx, findCategories, categoryId) : null),
    digest: ({ digestId }, _, ctx) => (digestId ? load(ctx, findDigests, digestId) : null),
    articles: async (suggestion, _, ctx, info) =>
      loadReadableArticles(ctx, await suggestions.articlesOfSuggestion(ctx, suggestion), info),
  },
};
