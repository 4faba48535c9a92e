export { indexArticles } from './index-articles.js';
export { searchArticles } from './search-articles.js';
export { sweepSearchIndex } from './sweep-index.js';
