export { rankArticles, searchArticles } from './search-articles.js';
export { countArticleFacets, countFacets } from './facets.js';
export { countAlsoMatching } from './matches.js';
export { maintainLatentSpace } from './latent-space.js';
export type { Search } from './prepare-search.js';
export { findNearest, findRelated } from './related-articles.js';
export { findSnippets } from './snippets.js';
export { completeSearch, correctSpelling } from './suggestions.js';
