export { detectLanguage } from './detect-language.js';
export { splitSentences, type Sentence } from './sentences.js';
export { tokenize, type Token } from './tokenize.js';
export { normalize } from './words.js';
