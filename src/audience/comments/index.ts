export { CommentEntity, type Comment } from './comment.entity.js';
export * from './moderate-comments.js';
export * from './read-comments.js';
export * from './write-comments.js';
