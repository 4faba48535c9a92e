export { levelled, readExample, type Example } from './features.js';
export { judgeComment, trainFilter, type Judgement, type SpamFilter } from './filter.js';
