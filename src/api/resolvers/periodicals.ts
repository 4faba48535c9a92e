import {
  countReaderStories,
  countStories,
  createPeriodical,
  deletePeriodical,
  downloadPath,
  findPeriodicals,
  listPeriodicals,
} from '../../newsroom/periodicals/index.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const periodicalResolvers: Resolvers = {
  Query: {
    periodicals: (_, request, ctx) => listPeriodicals(ctx, request),
    periodical: (_, { id }, ctx) => load(ctx, findPeriodicals, id),
  },
  Mutation: {
    createPeriodical: (_, { input }, ctx) => createPeriodical(ctx, input),
    deletePeriodical: (_, { id }, ctx) => deletePeriodical(ctx, id).then(() => id),
  },
  Periodical: {
    public: (periodical) => periodical.isPublic,
    ready: (periodical) => periodical.isReady,
    articleCount: ({ id }, _, ctx) => load(ctx, countStories, id),
    readerArticleCount: ({ id }, _, ctx) => load(ctx, countReaderStories, id),
    epubUrl: async ({ id }, _, ctx) => ctx.publicUrl() + (await downloadPath(ctx, id, 'epub')),
    zipUrl: async ({ id }, _, ctx) => ctx.publicUrl() + (await downloadPath(ctx, id, 'zip')),
  },
};
