import { countQueue, listQueue, setStoriesTriaged } from '../../moderation/index.js';
import { findDigests } from '../../newsroom/digests/index.js';
import { load } from '../context.js';
import { loadArticle } from '../graphql/article-selection.js';
import type { Resolvers } from '../types.generated.js';

export const moderationResolvers: Resolvers = {
  Query: {
    moderationQueue: (_, request, ctx) => listQueue(ctx, request),
    moderationCounts: (_, __, ctx) => countQueue(ctx),
  },
  Mutation: {
    setStoriesTriaged: (_, input, ctx) => setStoriesTriaged(ctx, input),
  },
  QueueItem: {
    article: ({ articleId }, _, ctx, info) => (articleId ? loadArticle(ctx, articleId, info) : null),
    digest: ({ kind, subjectId }, _, ctx) =>
      kind === 'UNASSIGNED_DIGEST' ? load(ctx, findDigests, subjectId) : null,
  },
};
