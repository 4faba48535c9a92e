import { listArticles } from '../../articles/index.js';
import { loadArticleAcrossRequests, selectedColumns } from '../graphql/article-selection.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

export const articleResolvers: Resolvers = {
  Query: {
    articles: (_, request, ctx, info) => listArticles(ctx, request, selectedColumns(info, 'nodes')),
    article: (_, { id }, ctx, info) => loadArticleAcrossRequests(ctx, id, info),
  },
  Article: {
    author: (article, _, ctx) => loadUser(ctx, article.authorId),
  },
};
