// How far each article has come. A row of `stale_articles` lists the steps that it still needs; one that is through has none.
import { defineEvent, type Queryable } from '../platform/index.js';

/** What every new or changed article goes through, in this order. `pipeline/steps.ts` has the function for each. */
export const STEPS = [
  'analyse',
  'link copies',
  'place in story',
  'index',
  'match topics',
  'announce',
] as const;

/** These can be done again alone, at a fraction of the cost of the whole analysis. */
export const PARTS_OF_ANALYSIS = ['categorise', 'annotate'] as const;

export type StepName = (typeof STEPS)[number] | (typeof PARTS_OF_ANALYSIS)[number];

export interface ArticleBatch {
  articleIds: string[];
}

/** A new text of each of these articles has been analysed. */
export const textsAnalysed = defineEvent<ArticleBatch>('texts analysed');

/** Sends the articles through the pipeline again, from this step on. */
export function markStale(
  tx: Queryable,
  articleIds: readonly string[],
  from: (typeof STEPS)[number],
): Promise<void> {
  return markSteps(tx, articleIds, STEPS.slice(STEPS.indexOf(from)));
}

/** Adds just these steps. The new mark tells a run that is under way that its result is out of date. */
export async function markSteps(
  db: Queryable,
  articleIds: readonly string[],
  steps: readonly StepName[],
): Promise<void> {
  if (articleIds.length === 0) return;
  await db.prepared(
    `insert into stale_articles as s (article_id, steps)
     select distinct unnest($1::bigint[]), $2::text[] order by 1
     on conflict (article_id) do update set steps = array(select unnest(s.steps) union select unnest(excluded.steps)),
       mark = default, failures = 0, failed_at = null, last_error = null`,
    [articleIds, steps],
  );
}
