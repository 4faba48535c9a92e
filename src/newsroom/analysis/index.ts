export { analyseArticles } from './analyse-articles.js';
export {
  categoriesOfArticle,
  findCategories,
  listCategories,
  pathOf,
  rulesOf,
  type CategoryNode,
} from './category-tree.js';
export * from './category.entity.js';
export * from './copies/correct-duplicates.js';
export * from './copies/read-duplicates.js';
export * from './copies/uniqueness.js';
export * from './correct-categories.js';
export { createCategory, deleteCategory, updateCategory } from './manage-categories.js';
export { categoryRulesChanged, recategoriseArticles } from './recategorise.js';
export * from './stories/list-stories.js';
export * from './stories/read-stories.js';
export * from './summaries.js';
export * from './label-articles.js';
export * from './source-categories.js';
