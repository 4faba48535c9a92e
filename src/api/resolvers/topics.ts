import {
  clusterResults,
  createTopic,
  deleteTopic,
  findNarrowingTerms,
  findTopic,
  judgeArticles,
  listJudged,
  listMatches,
  listTopics,
  setCrawlerTopic,
} from '../../discovery/topics/index.js';
import { loadReadableArticles, selectedColumns } from '../graphql/article-selection.js';
import type { Resolvers } from '../types.generated.js';

export const topicResolvers: Resolvers = {
  Query: {
    topics: (_, __, ctx) => listTopics(ctx),
    topic: (_, { id }, ctx) => findTopic(ctx, id),
    narrowingTerms: (_, request, ctx) => findNarrowingTerms(ctx, request),
    searchClusters: (_, request, ctx) => clusterResults(ctx, request),
  },
  Mutation: {
    createTopic: (_, input, ctx) => createTopic(ctx, input),
    judgeArticles: (_, judgment, ctx) => judgeArticles(ctx, judgment),
    undoJudgments: (_, judgment, ctx) => judgeArticles(ctx, { ...judgment, relevant: null }),
    deleteTopic: (_, { id }, ctx) => deleteTopic(ctx, id).then(() => true),
    setCrawlerTopic: (_, link, ctx) => setCrawlerTopic(ctx, link),
  },
  Topic: {
    keywordSets: (topic) => topic.model.keywordSets,
    matches: (topic, request, ctx, info) => listMatches(ctx, topic, request, selectedColumns(info, 'nodes')),
    judged: (topic, request, ctx, info) => listJudged(ctx, topic, request, selectedColumns(info, 'nodes')),
  },
  SearchCluster: {
    size: (cluster) => cluster.ids.length,
    articles: (cluster, _, ctx, info) => loadReadableArticles(ctx, cluster.ids, info),
  },
};
