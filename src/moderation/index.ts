export * from './delete-article.js';
export * from './queue.js';
export * from './triage.js';
