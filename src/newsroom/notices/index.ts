export * from './notice.entity.js';
export * from './notices.js';
