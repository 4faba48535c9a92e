export * from './assessment.js';
export { creditsOfArticles, type Credit } from './credits.js';
export * from './differences.js';
export { forgetOldUploads, uploadImage } from './images.js';
export { findKeptCopies } from './kept-copies.js';
export * from './previews.js';
export {
  articlePublished,
  articleUnpublished,
  findPublishingTimes,
  publishDueArticles,
  statusChanged,
} from './publishing.js';
export * from './review.js';
export * from './revision.entity.js';
export { findMarkdown, findRevisionBodies, listRevisions } from './revisions.js';
export { findArticleBySlug, findIdBySlug } from './slugs.js';
export { findSubmissions, remeasureEdited, uniquenessChanged } from './submissions.js';
export * from './trash.js';
export { analyseNow, createArticle, restoreRevision, updateArticle } from './write-articles.js';
export * from './erase-authorship.js';
