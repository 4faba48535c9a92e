export * from './review.js';
export { createArticle, updateArticle } from './write-articles.js';
