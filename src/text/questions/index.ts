export { findEvidence, type Evidence } from './find-evidence.js';
export { findTimes } from './find-times.js';
export { announces, hasVerbOf } from './headlines.js';
export { periodOfDate, type Period } from './periods.js';
export { readQuestion, type Question } from './read-question.js';
