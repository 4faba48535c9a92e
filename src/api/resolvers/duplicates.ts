import { joinDuplicates, separateDuplicate } from '../../pipeline/index.js';
import type { Resolvers } from '../types.generated.js';
import { reread } from './editorial.js';

export const duplicateResolvers: Resolvers = {
  Mutation: {
    joinDuplicates: (_, { articleId, otherId }, ctx, info) =>
      joinDuplicates(ctx, articleId, otherId).then(() => reread(ctx, articleId, info)),
    separateDuplicate: (_, { articleId }, ctx, info) =>
      separateDuplicate(ctx, articleId).then(() => reread(ctx, articleId, info)),
  },
};
