import { defineEvent } from '../platform/index.js';

export interface ArticleBatch {
  articleIds: string[];
}

/** Articles were stored, or their title or body changed. */
export const articlesChanged = defineEvent<ArticleBatch>('articles changed');

export function mergeBatches(batches: ArticleBatch[]): ArticleBatch {
  return { articleIds: [...new Set(batches.flatMap((batch) => batch.articleIds))] };
}
