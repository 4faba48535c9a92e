export { analyseArticles, articlesAnalysed } from './analysis/analyse-articles.js';
export {
  categoriesOfArticle,
  findCategories,
  listCategories,
  pathOf,
  rulesOf,
  type CategoryNode,
} from './analysis/categories/category-tree.js';
export * from './analysis/categories/category.entity.js';
export * from './copies/correct-duplicates.js';
export * from './copies/read-duplicates.js';
export * from './copies/uniqueness.js';
export * from './analysis/categories/correct-categories.js';
export * from './analysis/categories/concepts.js';
export * from './analysis/categories/manage-categories.js';
export {
  findAssignedCategories,
  listDoubtfulArticles,
  type CategoryAssignment,
} from './analysis/categories/guesses.js';
export { categoryLabelsChanged, learnCategories, settleCategories } from './analysis/categories/learn.js';
export { changeConcepts, recategorisePage, recategorisingDue } from './analysis/categories/recategorise.js';
export * from './analysis/reanalyse.js';
export * from './analysis/vocabulary.js';
export * from './stories/list-stories.js';
export * from './stories/read-stories.js';
export * from './stories/subjects.js';
export * from './analysis/summaries.js';
export * from './analysis/categories/label-articles.js';
export * from './analysis/source-categories.js';
export { createEntityType, deleteEntityType, readEntityTypes } from './analysis/entities/entity-types.js';
export { importGazetteer } from './analysis/entities/import-gazetteer.js';
export * from './analysis/entities/manage-gazetteer.js';
export * from './analysis/entities/mentioning-articles.js';
export * from './analysis/entities/read-entities.js';
export { countAwaitingAnnotation, reannotatePage, reannotationDue } from './analysis/entities/reannotate.js';
export * from './indexing/count-documents.js';
export * from './indexing/index-articles.js';
export * from './indexing/index-store.js';
export * from './indexing/rebuild-index.js';
export * from './indexing/sweep-index.js';
export * from './indexing/term-vectors.js';
export * from './topics/match-articles.js';
export * from './topics/topic.entity.js';
export * from './arrivals/arrivals.js';
