export {
  analyseText,
  analyseTexts,
  type AnalysisSettings,
  type ArticleText,
  type TextAnalysis,
} from './analyse-text.js';
export { indexRules, matchCategories, type Rules } from './category-rules.js';
export * from './copies/index.js';
export { rankKeywords, type DocumentFrequencies } from './keywords.js';
export { MAX_ANALYSED_CHARACTERS, readPassage } from './passage.js';
export * from './stories/index.js';
export { summarize } from './summary.js';
