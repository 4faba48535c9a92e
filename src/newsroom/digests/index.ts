export { annotateDigestEntry, annotationOf } from './annotations.js';
export { chooseArticles } from './choose-articles.js';
export {
  DigestEntity,
  DigestPlanEntity,
  versionOfDigest,
  type Digest,
  type DigestPlan,
} from './digest.entity.js';
export {
  createDigest,
  deleteDigest,
  digestMade,
  digestsChanged,
  findDigests,
  listDigests,
  spanOf,
  storeDigest,
  titleSchema,
  updateDigest,
} from './digests.js';
export { briefOf, entriesOfDigests, MAX_ENTRIES, type DigestEntry, type StoredEntry } from './entries.js';
export { entriesGatheredSince, hasArrivedSince } from './gathered-since.js';
export * from './plans.js';
export * from './public-reports.js';
export * from './render.js';
export * from './run-plans.js';
export { lockSeenDigest } from './seen-digests.js';
