export * from './article-ratings.js';
export * from './author-ratings.js';
export * from './moderator-ratings.js';
export { ratingWeights } from './rating-weights.js';
