export type { Comment } from './comment.js';
export * from './moderate-comments.js';
export * from './read-comments.js';
export * from './write-comments.js';
