export * from './article-ratings.js';
export * from './author-ratings.js';
export * from './moderator-ratings.js';
