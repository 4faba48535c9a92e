export { analyseArticles, articlesAnalysed } from './analyse-articles.js';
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
} from './categories/guesses.js';
export { categoryLabelsChanged, learnCategories, settleCategories } from './categories/learn.js';
export { changeConcepts, recategorisePage, recategorisingDue } from './categories/recategorise.js';
export * from './reanalyse.js';
export * from './vocabulary.js';
export * from './stories/list-stories.js';
export * from './stories/read-stories.js';
export * from './stories/subjects.js';
export * from './summaries.js';
export * from './categories/label-articles.js';
export * from './source-categories.js';
export { createEntityType, deleteEntityType, readEntityTypes } from './entities/entity-types.js';
export { importGazetteer } from './entities/import-gazetteer.js';
export * from './entities/manage-gazetteer.js';
export * from './entities/mentioning-articles.js';
export * from './entities/read-entities.js';
export { countAwaitingAnnotation, reannotatePage, reannotationDue } from './entities/reannotate.js';
