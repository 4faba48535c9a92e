import { can } from '../../accounts/index.js';
import * as comments from '../../audience/comments/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

export const commentResolvers: Resolvers = {
  Query: {
    comment: (_, { id }, ctx) => load(ctx, comments.findComments, id),
    comments: (_, { status, ...page }, ctx) => comments.listComments(ctx, status, page),
    myComments: (_, page, ctx) => comments.listOwnComments(ctx, page),
  },
  Mutation: {
    postComment: (_, input, ctx) => comments.postComment(ctx, input),
    editComment: (_, input, ctx) => comments.editComment(ctx, input),
    deleteComment: (_, { id }, ctx) => comments.deleteComment(ctx, id).then(() => id),
    markComment: (_, { id, spam, version }, ctx) => comments.markComment(ctx, id, spam, version),
  },
  Article: {
    comments: ({ id }, page, ctx) => load(ctx, comments.commentsOfArticles, { id, ...page }),
    commentCount: ({ id }, _, ctx) => load(ctx, comments.commentCountsOfArticles, id),
  },
  Comment: {
    author: ({ userId }, _, ctx) => loadUser(ctx, userId),
    article: ({ articleId }, _, ctx, info) => loadArticle(ctx, articleId, info),
    parent: ({ parentId }, _, ctx) => (parentId === null ? null : load(ctx, comments.findComments, parentId)),
    replies: ({ id }, page, ctx) => load(ctx, comments.repliesToComments, { id, ...page }),
    spamSignals: ({ spamSignals }, _, ctx) => (can(ctx.actor, 'moderate comments') ? spamSignals : null),
  },
};
