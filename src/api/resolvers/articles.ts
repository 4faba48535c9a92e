import { findArticles, listArticles } from '../../articles/index.js';
import { selectedColumns } from '../article-selection.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

export const articleResolvers: Resolvers = {
  Query: {
    articles: (_, request, ctx, info) => listArticles(ctx, request, selectedColumns(info, 'nodes')),
    async article(_, { id }, ctx, info) {
      const [article] = await findArticles(ctx, [id], selectedColumns(info));
      return article ?? null;
    },
  },
  Article: {
    author: (article, _, ctx) => loadUser(ctx, article.authorId),
  },
};
