export { findEvidence, type Evidence } from './find-evidence.js';
export { periodOfDate, type Period } from './periods.js';
export { readQuestion, type Question } from './read-question.js';
