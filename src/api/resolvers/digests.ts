import { findCategories, summaryOf } from '../../pipeline/index.js';
import * as digests from '../../newsroom/digests/index.js';
import { loadArticle, loadReadableArticles } from '../graphql/article-selection.js';
import { load, required } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const digestResolvers: Resolvers = {
  Query: {
    digests: (_, request, ctx) => digests.listDigests(ctx, request),
    digest: (_, { id }, ctx) => load(ctx, digests.findDigests, id),
    digestPlans: (_, __, ctx) => digests.listDigestPlans(ctx),
  },
  Mutation: {
    createDigest: (_, { input }, ctx) => digests.createDigest(ctx, input),
    updateDigest: (_, { id, input, version }, ctx) => digests.updateDigest(ctx, id, input, version),
    annotateDigestEntry: (_, input, ctx) => digests.annotateDigestEntry(ctx, input),
    deleteDigest: (_, { id }, ctx) => digests.deleteDigest(ctx, id).then(() => id),
    createDigestPlan: (_, { input }, ctx) => digests.createDigestPlan(ctx, input),
    updateDigestPlan: (_, { id, input }, ctx) => digests.updateDigestPlan(ctx, id, input),
    deleteDigestPlan: (_, { id }, ctx) => digests.deleteDigestPlan(ctx, id).then(() => id),
  },
  Digest: {
    category: ({ categoryId }, _, ctx) => (categoryId ? load(ctx, findCategories, categoryId) : null),
    entries: (digest, _, ctx) => load(ctx, digests.entriesOfDigests, digest.id),
    entryCount: async (digest, _, ctx) => (await load(ctx, digests.entriesOfDigests, digest.id)).length,
    readerArticles: async (digest, _, ctx, info) =>
      loadReadableArticles(ctx, await load(ctx, digests.readerArticlesOfDigests, digest.id), info),
    readerArticleCount: async (digest, _, ctx) =>
      (await load(ctx, digests.readerArticlesOfDigests, digest.id)).length,
    async summary(digest, { words }, ctx) {
      const entries = await load(ctx, digests.entriesOfDigests, digest.id);
      return summaryOf(
        entries.map((entry) => entry.annotation),
        words,
      );
    },
    rendered: async (digest, { format }, ctx) =>
      digests.renderDigest(digest, await load(ctx, digests.entriesOfDigests, digest.id), format),
  },
  DigestEntry: {
    article: ({ articleId }, _, ctx, info) =>
      required('article', articleId, loadArticle(ctx, articleId, info)),
    otherSources: ({ otherSources }, _, ctx, info) =>
      loadReadableArticles(
        ctx,
        otherSources.map((other) => other.articleId),
        info,
      ),
  },
  DigestPlan: {
    nextRunAt: (plan) => (plan.paused ? null : plan.nextRunAt),
  },
};
