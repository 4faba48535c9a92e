export * from './ratings.js';
export * from './views.js';
export * from './votes.js';
export * from './erase-votes.js';
