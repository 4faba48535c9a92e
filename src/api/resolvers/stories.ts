import {
  findStories,
  findStoryArticleIds,
  findStorySources,
  findStoryTimelines,
  findStorySummaries,
  listStories,
  summariesOf,
} from '../../pipeline/index.js';
import { pageSize } from '../../platform/index.js';
import { loadReadableArticles } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const storyResolvers: Resolvers = {
  Query: {
    stories: (_, request, ctx) => listStories(ctx, request),
    story: (_, { id }, ctx) => load(ctx, findStories, id),
  },
  Article: {
    story: ({ storyId }, _, ctx) => (storyId ? load(ctx, findStories, storyId) : null),
    startsStory: async ({ id, storyId }, _, ctx) =>
      storyId !== null && (await load(ctx, findStories, storyId))?.firstArticleId === id,
  },
  Story: {
    summary: async ({ id }, { words }, ctx) =>
      load(ctx, summariesOf, { texts: await load(ctx, findStorySummaries, id), words }),
    timeline: ({ id }, _, ctx) => load(ctx, findStoryTimelines, id),
    sources: ({ id }, _, ctx) => load(ctx, findStorySources, id),
    async articles({ id }, request, ctx, info) {
      const ids = await load(ctx, findStoryArticleIds, { storyId: id, limit: pageSize(request) });
      return loadReadableArticles(ctx, ids, info);
    },
  },
};
