export * from './queue.js';
export * from './triage.js';
