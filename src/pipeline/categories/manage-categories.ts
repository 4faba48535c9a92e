import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import {
  checkInput,
  defineEvent,
  notFound,
  Refusal,
  shortText,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { pathOf, readTree, type CategoryNode } from './category-tree.js';
import { CategoryEntity } from './category.entity.js';
import { unlearnCategory } from './learn.js';
import { changeConcepts } from './change-concepts.js';
import { isTelling } from './concepts.js';

export const categoryDeleted = defineEvent<{ id: string; name: string }>('category deleted');

export const MAX_CATEGORIES = 5000;
export const MAX_DEPTH = 10;
export const MAX_RULES = 500;

export const tellingPhrase = shortText().refine(
  isTelling,
  'needs a word that is more telling than "the" or "and"',
);
const newCategory = z.object({
  name: shortText(100),
  parentId: z.string().nullish(),
  rules: z
    .array(tellingPhrase)
    .max(MAX_RULES)
    .transform((rules) => [...new Set(rules)])
    .nullish(),
});
const categoryChanges = newCategory.extend({ name: newCategory.shape.name.nullish() });

export async function createCategory(ctx: Context, input: unknown): Promise<CategoryNode> {
  return changeTree(ctx, async (tx, tree) => {
    const { name, parentId = null, rules } = checkInput(newCategory, input);
    if (tree.length >= MAX_CATEGORIES) {
      throw new Refusal('CONFLICT', `There can be at most ${MAX_CATEGORIES} categories.`);
    }
    checkPlace(tree, { name, parentId });
    const { id } = await tx.manager.save(CategoryEntity, { name, parentId, rules: rules ?? [] });
    return requireNode(await readTree(tx), id);
  });
}

/** Renames, moves or sets rules. A null `parentId` moves the category to the top; other nulls change nothing. */
export async function updateCategory(ctx: Context, id: string, input: unknown): Promise<CategoryNode> {
  return changeTree(ctx, async (tx, tree) => {
    const changes = checkInput(categoryChanges, input);
    const category = requireNode(tree, id);
    const name = changes.name ?? category.name;
    const parentId = changes.parentId === undefined ? category.parentId : changes.parentId;
    checkPlace(tree, { name, parentId }, category);
    await tx.manager.update(CategoryEntity, id, { name, parentId, rules: changes.rules ?? category.rules });
    if (parentId !== category.parentId) {
      await tx.query(
        `update articles set category_lineage_ids = category_lineage(category_ids)
         where category_lineage_ids @> array[$1::bigint]`,
        [id],
      );
    }
    return requireNode(await readTree(tx), id);
  });
}

/** Its articles stay, without it. */
export async function deleteCategory(ctx: Context, id: string): Promise<boolean> {
  return changeTree(ctx, async (tx, tree) => {
    const { name, children } = requireNode(tree, id);
    if (children.length > 0) {
      throw new Refusal('CONFLICT', `Move or delete the categories under "${name}" first.`);
    }
    const [source] = await tx.query<{ id: string }>(
      `select id from sources where rules -> 'conceptIds' ? $1`,
      [id],
    );
    if (source) {
      throw new Refusal(
        'CONFLICT',
        `Source ${source.id} keeps only what is about "${name}". Change its rules first.`,
      );
    }
    // This waits for a plan that is being saved, so that whoever still needs the category can refuse.
    await tx.manager.delete(CategoryEntity, id);
    await tx.emit(categoryDeleted, { id, name });
    await tx.query(
      `with corrections as (
         update category_corrections set category_ids = array_remove(category_ids, $1) where $1 = any(category_ids)
       )
       update articles set category_ids = array_remove(category_ids, $1),
         category_lineage_ids = category_lineage(array_remove(category_ids, $1))
       where category_lineage_ids @> array[$1::bigint]`,
      [id],
    );
    await unlearnCategory(tx, id);
    return true;
  });
}

function changeTree<Result>(
  ctx: Context,
  change: (tx: Transaction, tree: CategoryNode[]) => Promise<Result>,
): Promise<Result> {
  requirePermission(ctx.actor, 'manage categories');
  return changeConcepts(ctx, async (tx) => change(tx, await readTree(tx)));
}

function requireNode(tree: CategoryNode[], id: string): CategoryNode {
  const node = tree.find((category) => category.id === id);
  if (!node) throw notFound('category', id);
  return node;
}

function checkPlace(
  tree: CategoryNode[],
  place: { name: string; parentId: string | null },
  existing?: CategoryNode,
): void {
  const above = place.parentId === null ? [] : pathOf(requireNode(tree, place.parentId));
  if (existing && above.includes(existing)) {
    throw new Refusal('BAD_USER_INPUT', 'A category cannot be moved under itself.');
  }
  if (above.length + (existing ? heightOf(existing) : 1) > MAX_DEPTH) {
    throw new Refusal('BAD_USER_INPUT', `Categories can be at most ${MAX_DEPTH} levels deep.`);
  }
  const namesake = tree.find(
    (other) =>
      other !== existing &&
      other.parentId === place.parentId &&
      foldName(other.name) === foldName(place.name),
  );
  if (namesake) {
    throw new Refusal('CONFLICT', `There is a category "${namesake.name}" in that place already.`);
  }
}

/** Names are compared in this form, as the database's `lower` knows only ASCII in some locales. */
export function foldName(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
}

function heightOf(category: CategoryNode): number {
  return 1 + Math.max(0, ...category.children.map(heightOf));
}
