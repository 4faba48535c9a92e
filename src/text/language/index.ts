export { detectLanguage } from './detect-language.js';
export { splitSentences, type Sentence } from './sentences.js';
export * from './tokenize.js';
export { hashOf, normalize } from './words.js';
export * from './phrases.js';
