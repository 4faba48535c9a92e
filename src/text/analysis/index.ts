export {
  analyseText,
  analyseTexts,
  type AnalysisSettings,
  type ArticleText,
  type TextAnalysis,
} from './analyse-text.js';
export {
  categoriseTexts,
  givenCategoryIds,
  SURE_CONFIDENCE,
  type Categoriser,
  type CategoryGuess,
} from './categories/categorise.js';
export { READ_CHARACTERS } from './categories/features.js';
export type { CategoryModel } from './categories/model.js';
export type { Rules } from './categories/rules.js';
export { trainCategoryModel, type LabelledText } from './categories/train.js';
export type { Vocabulary, VocabularyEntries } from './vocabulary.js';
export * from './copies/index.js';
export { rankKeywords, type DocumentFrequencies } from './keywords/rank-keywords.js';
export { MAX_ANALYSED_CHARACTERS, readPassage } from './passage.js';
export * from './stories/index.js';
export { summarize } from './summary.js';
export { annotateTexts, codesOfName, packGazetteer, type PackedGazetteer } from './annotate.js';
