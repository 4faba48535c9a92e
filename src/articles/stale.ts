import type { Transaction } from '../platform/index.js';
import { articlesChanged } from './events.js';

export type StepName = 'analyse' | 'link copies' | 'place in story' | 'index' | 'match topics' | 'announce';

/** Sends the articles through the pipeline again, from this step on. */
export async function markStale(
  tx: Transaction,
  articleIds: readonly string[],
  _from: StepName,
): Promise<void> {
  if (articleIds.length > 0) await tx.emit(articlesChanged, { articleIds: [...articleIds] });
}
