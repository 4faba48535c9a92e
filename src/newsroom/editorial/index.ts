export * from './review.js';
export { findSubmissions, remeasureEdited, uniquenessChanged } from './submissions.js';
export { createArticle, updateArticle } from './write-articles.js';
