export { clusterResults, findNarrowingTerms } from './explore-results.js';
export { learnTopic, topicChanged, topicLearnt } from './learn-topic.js';
export { listJudged, listMatches } from './read-matches.js';
export { setCrawlerTopic, steerCrawlers } from './steer-crawlers.js';
export { createTopic, deleteTopic, findTopic, judgeArticles, listTopics, requireTopic } from './topics.js';
