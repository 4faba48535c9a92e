import type { GraphQLResolveInfo } from 'graphql';
import { requireArticle, type ArticleView } from '../../articles/index.js';
import {
  createArticle,
  findSubmissions,
  publishArticle,
  returnArticle,
  submitArticle,
  updateArticle,
} from '../../newsroom/editorial/index.js';
import { loadArticle, selectedColumns } from '../article-selection.js';
import { load, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';

/** The article as a mutation has left it. */
export function reread(ctx: ApiContext, id: string, info: GraphQLResolveInfo): Promise<ArticleView> {
  return requireArticle(ctx, id, selectedColumns(info));
}

export const editorialResolvers: Resolvers = {
  Mutation: {
    createArticle: (_, { input }, ctx, info) => createArticle(ctx, input).then((id) => reread(ctx, id, info)),
    updateArticle: (_, { id, input }, ctx, info) =>
      updateArticle(ctx, id, input).then(() => reread(ctx, id, info)),
    submitArticle: (_, { id }, ctx, info) => submitArticle(ctx, id).then(() => reread(ctx, id, info)),
    returnArticle: (_, { id, note }, ctx, info) =>
      returnArticle(ctx, id, { note }).then(() => reread(ctx, id, info)),
    publishArticle: (_, { id }, ctx, info) => publishArticle(ctx, id).then(() => reread(ctx, id, info)),
  },
  Article: {
    uniqueness: async ({ id }, _, ctx) => (await load(ctx, findSubmissions, id))?.uniqueness ?? null,
    returnNote: async ({ id }, _, ctx) => (await load(ctx, findSubmissions, id))?.returnNote ?? null,
    overlaps: async ({ id }, _, ctx) => (await load(ctx, findSubmissions, id))?.overlaps ?? null,
  },
  Overlap: {
    source: ({ sourceId }, _, ctx, info) => loadArticle(ctx, sourceId, info),
  },
};
