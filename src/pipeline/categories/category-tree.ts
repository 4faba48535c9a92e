import { requirePermission } from '../../accounts/index.js';
import type { ArticleWith } from '../../articles/index.js';
import {
  findRows,
  notFound,
  SMALL_TABLES_VERSION,
  VersionedCache,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { CategoryEntity, type Category } from './category.entity.js';

/** A category with its place in the tree, so that walking the tree needs no statement. */
export interface CategoryNode extends Category {
  parent: CategoryNode | null;
  children: CategoryNode[];
}

const byName = new Intl.Collator('en', { numeric: true });
const categoryTable = new VersionedCache(SMALL_TABLES_VERSION, async (db) => {
  const nodes = await readTree(db);
  return new Map(nodes.map((node) => [node.id, node]));
});

/** Every category, by name. */
export async function readTree(db: Queryable): Promise<CategoryNode[]> {
  const nodes = (await db.manager.find(CategoryEntity))
    .sort((one, other) => byName.compare(one.name, other.name))
    .map((category): CategoryNode => ({ ...category, parent: null, children: [] }));
  const byId = new Map<string | null, CategoryNode>(nodes.map((node) => [node.id, node]));
  for (const node of nodes) {
    node.parent = byId.get(node.parentId) ?? null;
    node.parent?.children.push(node);
  }
  return nodes;
}

export function listCategories(ctx: Context): CategoryNode[] | Promise<CategoryNode[]> {
  return categoryTable.read(ctx, undefined, (nodes) => [...nodes.values()]);
}

/** One category or null for each id, in the ids' order. */
export async function findCategories(ctx: Context, ids: readonly string[]): Promise<(CategoryNode | null)[]> {
  return categoryTable.read(ctx, undefined, (nodes) => ids.map((id) => nodes.get(id) ?? null));
}

export async function requireCategories(db: Queryable, ids: readonly string[]): Promise<void> {
  const categories = await findRows(db, CategoryEntity, ids);
  const unknown = ids.find((_, index) => !categories[index]);
  if (unknown !== undefined) throw notFound('category', unknown);
}

export function categoriesOfArticle(
  ctx: Context,
  article: ArticleWith<'categoryIds' | 'smallTablesVersion'>,
): CategoryNode[] | Promise<CategoryNode[]> {
  if (article.categoryIds.length === 0) return [];
  return categoryTable.read(ctx, article.smallTablesVersion, (nodes) =>
    article.categoryIds.flatMap((id) => nodes.get(id) ?? []),
  );
}

/** From the top of the tree down to the category itself. */
export function pathOf(category: CategoryNode): CategoryNode[] {
  const path: CategoryNode[] = [];
  for (let node: CategoryNode | null = category; node; node = node.parent) path.unshift(node);
  return path;
}

export function rulesOf(ctx: Context, category: Category): string[] {
  requirePermission(ctx.actor, 'manage categories');
  return category.rules;
}
