import { findAssignments } from '../../newsroom/assignments/index.js';
import { listNotices, markNoticesRead } from '../../newsroom/notices/index.js';
import { load } from '../context.js';
import { loadArticle } from '../graphql/article-selection.js';
import type { Resolvers } from '../types.generated.js';

export const noticeResolvers: Resolvers = {
  Query: {
    notices: (_, request, ctx) => listNotices(ctx, request),
  },
  Mutation: {
    markNoticesRead: (_, { ids }, ctx) => markNoticesRead(ctx, ids),
  },
  Notice: {
    article: ({ articleId }, _, ctx, info) => (articleId ? loadArticle(ctx, articleId, info) : null),
    assignment: ({ assignmentId }, _, ctx) =>
      assignmentId ? load(ctx, findAssignments, assignmentId) : null,
  },
};
