import { searchArticles } from '../../audience/search/index.js';
import { selectedColumns } from '../article-selection.js';
import type { Resolvers } from '../types.generated.js';

export const searchResolvers: Resolvers = {
  Query: {
    search: (_, request, ctx, info) => searchArticles(ctx, request, selectedColumns(info, 'nodes')),
  },
};
