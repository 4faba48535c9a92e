import * as pipeline from '../../pipeline/index.js';
import { pageSize } from '../../platform/index.js';
import { loadReadableArticles } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const storyResolvers: Resolvers = {
  Query: {
    stories: (_, request, ctx) => pipeline.listStories(ctx, request),
    story: (_, { id }, ctx) => load(ctx, pipeline.findStories, id),
  },
  Article: {
    story: ({ storyId }, _, ctx) => (storyId ? load(ctx, pipeline.findStories, storyId) : null),
    startsStory: async ({ id, storyId }, _, ctx) =>
      storyId !== null && (await load(ctx, pipeline.findStories, storyId))?.firstArticleId === id,
  },
  Story: {
    summary: async ({ id }, { words }, ctx) =>
      load(ctx, pipeline.summariesOf, { texts: await load(ctx, pipeline.findStorySummaries, id), words }),
    timeline: ({ id }, _, ctx) => load(ctx, pipeline.findStoryTimelines, id),
    sources: ({ id }, _, ctx) => load(ctx, pipeline.findStorySources, id),
    async articles({ id }, request, ctx, info) {
      const ids = await load(ctx, pipeline.findStoryArticleIds, { storyId: id, limit: pageSize(request) });
      return loadReadableArticles(ctx, ids, info);
    },
  },
};
