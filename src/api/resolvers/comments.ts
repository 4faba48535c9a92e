import { can } from '../../accounts/index.js';
import {
  commentCountsOfArticles,
  commentsOfArticles,
  deleteComment,
  editComment,
  findComments,
  listComments,
  listOwnComments,
  markComment,
  postComment,
  repliesToComments,
} from '../../audience/comments/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

export const commentResolvers: Resolvers = {
  Query: {
    comment: (_, { id }, ctx) => load(ctx, findComments, id),
    comments: (_, { status, ...page }, ctx) => listComments(ctx, status, page),
    myComments: (_, page, ctx) => listOwnComments(ctx, page),
  },
  Mutation: {
    postComment: (_, input, ctx) => postComment(ctx, input),
    editComment: (_, input, ctx) => editComment(ctx, input),
    deleteComment: (_, { id }, ctx) => deleteComment(ctx, id).then(() => id),
    markComment: (_, { id, spam, version }, ctx) => markComment(ctx, id, spam, version),
  },
  Article: {
    comments: ({ id }, page, ctx) => load(ctx, commentsOfArticles, { id, ...page }),
    commentCount: ({ id }, _, ctx) => load(ctx, commentCountsOfArticles, id),
  },
  Comment: {
    author: ({ userId }, _, ctx) => loadUser(ctx, userId),
    article: ({ articleId }, _, ctx, info) => loadArticle(ctx, articleId, info),
    parent: ({ parentId }, _, ctx) => (parentId === null ? null : load(ctx, findComments, parentId)),
    replies: ({ id }, page, ctx) => load(ctx, repliesToComments, { id, ...page }),
    spamSignals: ({ spamSignals }, _, ctx) => (can(ctx.actor, 'moderate comments') ? spamSignals : null),
  },
};
