export { indexArticles } from './index-articles.js';
export { rankArticles, searchArticles } from './search-articles.js';
export { sweepSearchIndex } from './sweep-index.js';
export { countDocuments, termVectorsOf, type TermVectors } from './term-vectors.js';
