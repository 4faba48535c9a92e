import { createHash } from 'node:crypto';
import {
  SMALL_TABLES_VERSION,
  takeLock,
  VersionedCache,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import type { Categoriser, Rules } from '../../text/analysis/index.js';
import { widenRules } from './concepts.js';
import { currentModel } from './stored-model.js';

const currentRules = new VersionedCache(SMALL_TABLES_VERSION, readRules);

export async function readCategoriser(ctx: Context): Promise<Categoriser> {
  return { rules: await currentRules.get(ctx), model: await currentModel.get(ctx) };
}

export async function readRules(db: Queryable): Promise<Rules> {
  const categories = await widenRules(
    db,
    await db.query(`select id, rules from categories where rules <> '{}' order by id`),
  );
  return { categories, stamp: stampOf(categories) };
}

export function stampOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64');
}

/** Taken by whatever changes the tree, the model or an article's categories, so that none works from a stale other. */
export async function lockCategories(tx: Queryable): Promise<void> {
  await takeLock(tx, 'categories');
}

/** SQL that sets the categories of `articles a` to a moderator's choice, else to the ids that `guessed` gives and its sources'. */
export function setCategoriesSql(guessed: string): string {
  return `(category_ids, category_lineage_ids) = (
    select ids, category_lineage(ids)
    from coalesce((select category_ids from category_corrections where article_id = a.id),
      with_source_categories(${guessed}, a.source_ids)) as ids
  )`;
}
