import { createHash } from 'node:crypto';
import { takeLock, type Context, type Queryable } from '../../../platform/index.js';
import type { Categoriser, Rules } from '../../../text/analysis/index.js';
import { widenRules } from './concepts.js';
import { MODEL_STAMP, readModel } from './stored-model.js';

export interface CurrentCategoriser extends Categoriser {
  modelStamp: string;
}

export async function readCategoriser(ctx: Context): Promise<CurrentCategoriser> {
  const { rules, modelStamp } = await readState(ctx.db);
  return { rules, modelStamp, model: await readModel(ctx, modelStamp) };
}

export async function readState(db: Queryable): Promise<{ rules: Rules; modelStamp: string }> {
  const [row] = await db.prepared<{ categories: Rules['categories'] | null; modelStamp: string }>(
    `select json_agg(json_build_object('id', id::text, 'rules', rules) order by id) as categories,
       ${MODEL_STAMP} as "modelStamp"
     from categories where rules <> '{}'`,
  );
  const categories = await widenRules(db, row?.categories ?? []);
  return { rules: { categories, stamp: stampOf(categories) }, modelStamp: row?.modelStamp ?? '' };
}

export function stampOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64');
}

/** Taken by whatever changes the tree, the model or an article's categories, so that none works from a stale other. */
export async function lockCategories(tx: Queryable): Promise<void> {
  await takeLock(tx, 'categories');
}

/** Whether these are still the rules and the model. If so, they stay until the transaction ends. */
export async function holdCategoriser(tx: Queryable, held: CurrentCategoriser): Promise<boolean> {
  await lockCategories(tx);
  const { rules, modelStamp } = await readState(tx);
  return rules.stamp === held.rules.stamp && modelStamp === held.modelStamp;
}

/** SQL that sets the categories of `articles a` to a moderator's choice, else to the ids that `guessed` gives and its sources'. */
export function setCategoriesSql(guessed: string): string {
  return `(category_ids, category_lineage_ids) = (
    select ids, category_lineage(ids)
    from coalesce((select category_ids from category_corrections where article_id = a.id),
      with_source_categories(${guessed}, a.source_ids)) as ids
  )`;
}
