import { findDuplicateIds, summariesOf } from '../../pipeline/index.js';
import { pageSize } from '../../platform/index.js';
import { loadArticle, loadReadableArticles } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const analysisResolvers: Resolvers = {
  Article: {
    keywords: (article) => article.keywords.map((text) => ({ text })),
    summaryWithin: ({ text }, { words }, ctx) => load(ctx, summariesOf, { texts: [text], words }),
    duplicateOf: ({ duplicateOfId }, _, ctx, info) =>
      duplicateOfId ? loadArticle(ctx, duplicateOfId, info) : null,
    async duplicates(article, request, ctx, info) {
      const ids = await load(ctx, findDuplicateIds, { articleId: article.id, limit: pageSize(request) });
      return loadReadableArticles(ctx, ids, info);
    },
  },
};
