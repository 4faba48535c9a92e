// Categories that arrive by name, as in an imported file.
import { Refusal, type Queryable, type Transaction } from '../../../platform/index.js';
import { pathOf, readTree } from './category-tree.js';
import { CategoryEntity } from './category.entity.js';
import { announceLabels } from './learn.js';
import { foldName, MAX_CATEGORIES, MAX_DEPTH } from './manage-categories.js';
import { lockCategories, setCategoriesSql } from './categoriser.js';

/**
 * The id of each path of names, creating what is missing. A lone name also finds a category deeper in the tree,
 * the nearest to the top first.
 */
export async function findOrCreateCategories(tx: Queryable, paths: string[][]): Promise<string[]> {
  if (paths.length === 0) return [];
  await lockCategories(tx);
  const tree = (await readTree(tx)).sort((one, other) => pathOf(other).length - pathOf(one).length);
  const byPlace = new Map(tree.map(({ id, parentId, name }) => [`${parentId} ${foldName(name)}`, id]));
  const byName = new Map(tree.map(({ id, name }) => [foldName(name), id]));

  async function childOf(parentId: string | null, name: string): Promise<string> {
    const place = `${parentId} ${foldName(name)}`;
    const known = byPlace.get(place);
    if (known) return known;
    if (byPlace.size >= MAX_CATEGORIES) {
      throw new Refusal(
        'CONFLICT',
        `"${name}" cannot be added: there are ${MAX_CATEGORIES} categories already.`,
      );
    }
    const { id } = await tx.manager.save(CategoryEntity, { name, parentId, rules: [] });
    byPlace.set(place, id);
    return id;
  }

  const ids: string[] = [];
  for (const [top = '', ...below] of paths) {
    const anywhere = below.length === 0 && !byPlace.has(`null ${foldName(top)}`) && byName.get(foldName(top));
    let id = anywhere || (await childOf(null, top));
    for (const name of below.slice(0, MAX_DEPTH - 1)) id = await childOf(id, name);
    ids.push(id);
  }
  return ids;
}

/** Records categories as a moderator's choice. The caller checks the permission. */
export async function labelArticles(
  tx: Transaction,
  labels: { articleId: string; paths: string[][] }[],
  learnAt: Date,
): Promise<void> {
  if (labels.length === 0) return;
  await lockCategories(tx);
  const ids = await findOrCreateCategories(
    tx,
    labels.flatMap(({ paths }) => paths),
  );
  const chosen = new Map(
    labels.map(({ articleId, paths }) => [articleId, new Set(ids.splice(0, paths.length))]),
  );
  await tx.query(
    `insert into category_corrections (article_id, category_ids)
     select id, ids from jsonb_to_recordset($1) as label (id bigint, ids bigint[])
     on conflict (article_id) do update set category_ids = excluded.category_ids`,
    [JSON.stringify([...chosen].map(([id, categoryIds]) => ({ id, ids: [...categoryIds] })))],
  );
  await tx.query(`update articles a set ${setCategoriesSql('null')} where a.id = any($1)`, [
    [...chosen.keys()],
  ]);
  await tx.query('delete from category_guesses where article_id = any($1)', [[...chosen.keys()]]);
  await announceLabels(tx, learnAt);
}
