import { listAuditEntries } from '../../operations/index.js';
import { countQueue, listQueue, setStoriesTriaged } from '../../moderation/index.js';
import { findAssignments } from '../../newsroom/assignments/index.js';
import { findDigests } from '../../newsroom/digests/index.js';
import { listNotices, markNoticesRead } from '../../newsroom/notices/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

export const oversightResolvers: Resolvers = {
  Query: {
    notices: (_, request, ctx) => listNotices(ctx, request),
    moderationQueue: (_, request, ctx) => listQueue(ctx, request),
    moderationCounts: (_, __, ctx) => countQueue(ctx),
    auditLog: (_, request, ctx) => listAuditEntries(ctx, request),
  },
  Mutation: {
    markNoticesRead: (_, { ids }, ctx) => markNoticesRead(ctx, ids),
    setStoriesTriaged: (_, input, ctx) => setStoriesTriaged(ctx, input),
  },
  Notice: {
    article: ({ articleId }, _, ctx, info) => (articleId ? loadArticle(ctx, articleId, info) : null),
    assignment: ({ assignmentId }, _, ctx) =>
      assignmentId ? load(ctx, findAssignments, assignmentId) : null,
  },
  QueueItem: {
    article: ({ articleId }, _, ctx, info) => (articleId ? loadArticle(ctx, articleId, info) : null),
    digest: ({ kind, subjectId }, _, ctx) =>
      kind === 'UNASSIGNED_DIGEST' ? load(ctx, findDigests, subjectId) : null,
  },
  AuditEntry: {
    user: ({ userId }, _, ctx) => loadUser(ctx, userId),
  },
};
