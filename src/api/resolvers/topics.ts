import * as topics from '../../discovery/topics/index.js';
import { loadReadableArticles, selectedColumns } from '../graphql/article-selection.js';
import type { Resolvers } from '../types.generated.js';

export const topicResolvers: Resolvers = {
  Query: {
    topics: (_, __, ctx) => topics.listTopics(ctx),
    topic: (_, { id }, ctx) => topics.findTopic(ctx, id),
    narrowingTerms: (_, request, ctx) => topics.findNarrowingTerms(ctx, request),
    searchClusters: (_, request, ctx) => topics.clusterResults(ctx, request),
  },
  Mutation: {
    createTopic: (_, input, ctx) => topics.createTopic(ctx, input),
    judgeArticles: (_, judgment, ctx) => topics.judgeArticles(ctx, judgment),
    undoJudgments: (_, judgment, ctx) => topics.judgeArticles(ctx, { ...judgment, relevant: null }),
    deleteTopic: (_, { id }, ctx) => topics.deleteTopic(ctx, id).then(() => true),
    setCrawlerTopic: (_, link, ctx) => topics.setCrawlerTopic(ctx, link),
  },
  Topic: {
    keywordSets: (topic) => topic.model.keywordSets,
    matches: (topic, request, ctx, info) =>
      topics.listMatches(ctx, topic, request, selectedColumns(info, 'nodes')),
    judged: (topic, request, ctx, info) =>
      topics.listJudged(ctx, topic, request, selectedColumns(info, 'nodes')),
  },
  SearchCluster: {
    size: (cluster) => cluster.ids.length,
    articles: (cluster, _, ctx, info) => loadReadableArticles(ctx, cluster.ids, info),
  },
};
