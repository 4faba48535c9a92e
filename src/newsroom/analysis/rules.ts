import { createHash } from 'node:crypto';
import { takeLock, type Queryable } from '../../platform/index.js';
import type { Rules } from '../../text/analysis/index.js';
import type { Category } from './category.entity.js';

export async function readRules(db: Queryable): Promise<Rules> {
  const categories = await db.prepared<Pick<Category, 'id' | 'rules'>>(
    `select id, rules from categories where rules <> '{}' order by id`,
  );
  return { categories, stamp: createHash('sha256').update(JSON.stringify(categories)).digest('base64') };
}

/** Taken by whatever changes the tree or an article's categories, so that neither works from a stale other. */
export async function lockCategories(tx: Queryable): Promise<void> {
  await takeLock(tx, 'categories');
}

/** Whether these are still the rules. If so, they stay the rules until the transaction ends. */
export async function holdRules(tx: Queryable, rules: Rules): Promise<boolean> {
  await lockCategories(tx);
  return (await readRules(tx)).stamp === rules.stamp;
}

/** SQL that sets the categories of `articles a` to a moderator's choice, else to the ids that `guessed` gives and its sources'. */
export function setCategoriesSql(guessed: string): string {
  return `(category_ids, category_lineage_ids) = (
    select ids, category_lineage(ids)
    from coalesce((select category_ids from category_corrections where article_id = a.id),
      with_source_categories(${guessed}, a.source_ids)) as ids
  )`;
}
