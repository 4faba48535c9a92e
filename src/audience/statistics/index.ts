export * from './ratings.js';
export * from './views.js';
export * from './votes.js';
