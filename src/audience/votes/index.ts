export * from './erase-votes.js';
export * from './votes.js';
