export { chooseArticles, hasArrivedSince } from './choose-articles.js';
export * from './digest.entity.js';
export * from './digests.js';
export {
  briefOf,
  entriesGatheredSince,
  entriesOfDigests,
  type DigestEntry,
  type StoredEntry,
} from './entries.js';
export * from './plans.js';
export * from './public-reports.js';
export * from './render.js';
export * from './run-plans.js';
export { annotateDigestEntry, annotationOf, lockSeenDigest } from './seen-digests.js';
export * from './planned-categories.js';
