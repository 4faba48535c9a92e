// Categories that every article of a source gets, besides those that analysis finds.
import { requirePermission } from '../../accounts/index.js';
import { groupedBy, requireRow, type Context, type Queryable } from '../../platform/index.js';
import { SourceEntity, type Source } from '../../intake/index.js';
import { findCategories, requireCategories, type CategoryNode } from './category-tree.js';
import { startPass } from '../catching-up/passes.js';
import { lockCategories, setCategoriesSql } from './categoriser.js';

/** Returns whether any was new to the source. The caller checks the permission and holds the categories' lock. */
export async function addSourceCategories(
  tx: Queryable,
  sourceId: string,
  ids: readonly string[],
): Promise<boolean> {
  const added = await tx.query(
    `insert into source_categories (source_id, category_id) select $1, unnest($2::bigint[])
     on conflict do nothing returning category_id`,
    [sourceId, ids],
  );
  if (added.length === 0) return false;
  await tx.query(
    `update articles a set ${setCategoriesSql('a.category_ids')} where a.source_ids @> array[$1::bigint]`,
    [sourceId],
  );
  return true;
}

export async function setSourceCategories(
  ctx: Context,
  sourceId: string,
  ids: readonly string[],
): Promise<Source> {
  requirePermission(ctx.actor, 'manage categories');
  return ctx.transaction(async (tx) => {
    await lockCategories(tx);
    const source = await requireRow(tx, SourceEntity, sourceId);
    await requireCategories(tx, ids);
    const removed = await tx.query(
      'delete from source_categories where source_id = $1 and category_id <> all($2::bigint[]) returning category_id',
      [sourceId, ids],
    );
    await addSourceCategories(tx, sourceId, ids);
    // Only a fresh look at each article tells whether it has such a category in its own right.
    if (removed.length > 0) await startPass(tx, { step: 'categorise' });
    return source;
  });
}

export async function categoriesOfSources(
  ctx: Context,
  sourceIds: readonly string[],
): Promise<CategoryNode[][]> {
  const rows = await ctx.db.query<{ sourceId: string; id: string }>(
    `select source_id as "sourceId", category_id as id from source_categories
     where source_id = any($1) order by category_id`,
    [sourceIds],
  );
  const nodes = await findCategories(
    ctx,
    rows.map(({ id }) => id),
  );
  const found = rows.map(({ sourceId }, index) => ({ sourceId, node: nodes[index] }));
  return groupedBy(sourceIds, found, (row) => row.sourceId).map((group) =>
    group.flatMap(({ node }) => node ?? []),
  );
}
