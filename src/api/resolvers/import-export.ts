import { can } from '../../accounts/index.js';
import { categoriesOfSources, setSourceCategories } from '../../pipeline/index.js';
import { exportAddress, importContent } from '../../import-export/index.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const importExportResolvers: Resolvers = {
  Query: {
    exportAddress: (_, { format, filter }, ctx) => exportAddress(ctx, format, filter),
  },
  Mutation: {
    importContent: (_, { input }, ctx) => importContent(ctx, input),
    setSourceCategories: (_, { sourceId, categoryIds }, ctx) =>
      setSourceCategories(ctx, sourceId, categoryIds),
  },
  Source: {
    categories: ({ id }, _, ctx) =>
      can(ctx.actor, 'monitor sources') ? load(ctx, categoriesOfSources, id) : null,
  },
};
