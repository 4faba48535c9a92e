import * as periodicals from '../../newsroom/periodicals/index.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const periodicalResolvers: Resolvers = {
  Query: {
    periodicals: (_, request, ctx) => periodicals.listPeriodicals(ctx, request),
    periodical: (_, { id }, ctx) => load(ctx, periodicals.findPeriodicals, id),
  },
  Mutation: {
    createPeriodical: (_, { input }, ctx) => periodicals.createPeriodical(ctx, input),
    deletePeriodical: (_, { id }, ctx) => periodicals.deletePeriodical(ctx, id).then(() => id),
  },
  Periodical: {
    public: (periodical) => periodical.isPublic,
    ready: (periodical) => periodical.isReady,
    articleCount: ({ id }, _, ctx) => load(ctx, periodicals.countStories, id),
    readerArticleCount: ({ id }, _, ctx) => load(ctx, periodicals.countReaderStories, id),
    epubUrl: async ({ id }, _, ctx) => ctx.publicUrl() + (await periodicals.downloadPath(ctx, id, 'epub')),
    zipUrl: async ({ id }, _, ctx) => ctx.publicUrl() + (await periodicals.downloadPath(ctx, id, 'zip')),
  },
};
