export { draftIssue } from './draft-issue.js';
export type { Format } from './layout/edition.js';
export { isOwnEpub } from './layout/epub-package.js';
export * from './make-periodical.js';
export * from './periodical.entity.js';
export * from './print-issue.js';
export * from './read-periodicals.js';
