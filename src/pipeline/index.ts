export * from './run-pipeline.js';
export { readBacklog } from './stale-articles.js';
export { awaitPass, continuePass } from './catching-up/catch-up.js';
export { passDue, resumePasses } from './catching-up/passes.js';
export * from './catching-up/tasks.js';
export {
  categoriesOfArticle,
  findCategories,
  listCategories,
  pathOf,
  rulesOf,
  type CategoryNode,
} from './categories/category-tree.js';
export * from './categories/category.entity.js';
export * from './copies/correct-duplicates.js';
export * from './copies/read-duplicates.js';
export * from './copies/uniqueness.js';
export * from './categories/correct-categories.js';
export * from './categories/concepts.js';
export * from './categories/manage-categories.js';
export {
  findAssignedCategories,
  listDoubtfulArticles,
  type CategoryAssignment,
} from './categories/read-guesses.js';
export { categoryLabelsChanged, learnCategories, settleCategories } from './categories/learn.js';
export { changeConcepts } from './categories/change-concepts.js';
export * from './analysis/vocabulary.js';
export * from './stories/list-stories.js';
export * from './stories/read-stories.js';
export * from './stories/subjects.js';
export * from './analysis/summaries.js';
export * from './categories/label-articles.js';
export * from './categories/source-categories.js';
export { createEntityType, deleteEntityType, readEntityTypes } from './entities/entity-types.js';
export { importGazetteer } from './entities/import-gazetteer.js';
export * from './entities/manage-gazetteer.js';
export * from './entities/mentioning-articles.js';
export * from './entities/read-entities.js';
export { countAwaitingAnnotation } from './entities/affected-articles.js';
export * from './indexing/count-documents.js';
export * from './indexing/index-articles.js';
export * from './indexing/index-store.js';
export * from './indexing/sweep-index.js';
export * from './indexing/term-vectors.js';
export * from './topics/match-articles.js';
export * from './topics/topic.entity.js';
export * from './arrivals/arrivals.js';
