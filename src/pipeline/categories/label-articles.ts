// Categories that arrive by name, as in an imported file.
import { Refusal, type Queryable, type Transaction } from '../../platform/index.js';
import { pathOf, readTree } from './category-tree.js';
import { CategoryEntity } from './category.entity.js';
import { announceLabels } from './learn.js';
import { foldName, MAX_CATEGORIES, MAX_DEPTH } from './manage-categories.js';
import { lockCategories, setCategoriesSql } from './categoriser.js';

/** A file's labels come batch after batch, and each puts off the training, which is done once they stop. */
const LEARNING_DELAY_MS = 60_000;

/**
 * Gives the id of a path of names, and has `create` make what is missing. A lone name also finds a category deeper
 * in the tree, the nearest to the top first.
 */
async function openFinder(
  db: Queryable,
  create: (parentId: string | null, name: string) => Promise<string>,
): Promise<(path: string[]) => Promise<string>> {
  const tree = (await readTree(db)).sort((one, other) => pathOf(other).length - pathOf(one).length);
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
    const id = await create(parentId, name);
    byPlace.set(place, id);
    return id;
  }

  return async ([top = '', ...below]) => {
    const anywhere = below.length === 0 && !byPlace.has(`null ${foldName(top)}`) && byName.get(foldName(top));
    let id = anywhere || (await childOf(null, top));
    for (const name of below.slice(0, MAX_DEPTH - 1)) id = await childOf(id, name);
    return id;
  };
}

/** The id of each path of names, creating what is missing. */
export async function findOrCreateCategories(tx: Queryable, paths: string[][]): Promise<string[]> {
  if (paths.length === 0) return [];
  await lockCategories(tx);
  const find = await openFinder(
    tx,
    async (parentId, name) => (await tx.manager.save(CategoryEntity, { name, parentId, rules: [] })).id,
  );
  const ids: string[] = [];
  for (const path of paths) ids.push(await find(path));
  return ids;
}

/** The items whose categories would not fit the tree if all were created in order, with the reason. Writes nothing. */
export async function findOverflowing<Item extends { categories?: string[][] }>(
  db: Queryable,
  items: Item[],
): Promise<Map<Item, string>> {
  const overflowing = new Map<Item, string>();
  if (!items.some((item) => item.categories?.length)) return overflowing;
  let planned = 0;
  const find = await openFinder(db, () => Promise.resolve(`planned ${++planned}`));
  for (const item of items) {
    try {
      for (const path of item.categories ?? []) await find(path);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      overflowing.set(item, error.message);
    }
  }
  return overflowing;
}

/** Records categories as a moderator's choice. The caller checks the permission. */
export async function labelArticles(
  tx: Transaction,
  labels: { articleId: string; paths: string[][] }[],
): Promise<void> {
  if (labels.length === 0) return;
  await lockCategories(tx);
  const ids = await findOrCreateCategories(
    tx,
    labels.flatMap(({ paths }) => paths),
  );
  await recordLabels(
    tx,
    new Map(labels.map(({ articleId, paths }) => [articleId, [...new Set(ids.splice(0, paths.length))]])),
  );
  await announceLabels(tx, new Date(Date.now() + LEARNING_DELAY_MS));
}

/** The category ids that people chose, by article. Needs `lockCategories`. */
export async function recordLabels(tx: Queryable, chosen: Map<string, string[]>): Promise<void> {
  await tx.query(
    `insert into category_corrections (article_id, category_ids)
     select id, ids from jsonb_to_recordset($1) as label (id bigint, ids bigint[])
     on conflict (article_id) do update set category_ids = excluded.category_ids`,
    [JSON.stringify([...chosen].map(([id, ids]) => ({ id, ids })))],
  );
  const articleIds = [...chosen.keys()];
  await tx.query(`update articles a set ${setCategoriesSql('null')} where a.id = any($1)`, [articleIds]);
  await tx.query('delete from category_guesses where article_id = any($1)', [articleIds]);
}
