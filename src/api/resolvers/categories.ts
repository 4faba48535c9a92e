import { requireArticle } from '../../articles/index.js';
import * as analysis from '../../pipeline/index.js';
import { selectedColumns } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const categoryResolvers: Resolvers = {
  Query: {
    categories: (_, __, ctx) => analysis.listCategories(ctx),
    categoryReviewQueue: (_, request, ctx, info) =>
      analysis.listDoubtfulArticles(ctx, request, selectedColumns(info, 'nodes')),
  },
  Mutation: {
    createCategory: (_, { input }, ctx) => analysis.createCategory(ctx, input),
    updateCategory: (_, { id, input }, ctx) => analysis.updateCategory(ctx, id, input),
    deleteCategory: (_, { id }, ctx) => analysis.deleteCategory(ctx, id),
    async setArticleCategories(_, { articleId, categoryIds }, ctx, info) {
      await analysis.setArticleCategories(ctx, articleId, categoryIds);
      return requireArticle(ctx, articleId, selectedColumns(info));
    },
    async resetArticleCategories(_, { articleId }, ctx, info) {
      await analysis.resetArticleCategories(ctx, articleId);
      return requireArticle(ctx, articleId, selectedColumns(info));
    },
  },
  Article: {
    categories: (article, _, ctx) => analysis.categoriesOfArticle(ctx, article),
    categoryAssignments: (article, _, ctx) => load(ctx, analysis.findAssignedCategories, article.id),
    categoriesCorrected: (article, _, ctx) => load(ctx, analysis.areCategoriesCorrected, article.id),
  },
  Category: {
    path: (category) => analysis.pathOf(category).map(({ name }) => name),
    rules: (category, _, ctx) => analysis.rulesOf(ctx, category),
  },
};
