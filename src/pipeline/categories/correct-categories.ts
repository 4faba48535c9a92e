import { requirePermission } from '../../accounts/index.js';
import { markSteps, requireArticle } from '../../articles/index.js';
import { Refusal, type Context } from '../../platform/index.js';
import { runPipeline } from '../run-pipeline.js';
import { lockCategories } from './categoriser.js';
import { requireCategories } from './category-tree.js';
import { recordLabels } from './label-articles.js';
import { announceLabels } from './learn.js';

const MAX_CATEGORIES_PER_ARTICLE = 50;

/** A moderator's choice, best first. Nothing overwrites it, and the model learns from it. */
export async function setArticleCategories(
  ctx: Context,
  articleId: string,
  categoryIds: readonly string[],
): Promise<void> {
  requirePermission(ctx.actor, 'manage categories');
  const ids = [...new Set(categoryIds)];
  if (ids.length > MAX_CATEGORIES_PER_ARTICLE) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `An article can be given at most ${MAX_CATEGORIES_PER_ARTICLE} categories.`,
    );
  }
  await ctx.transaction(async (tx) => {
    await lockCategories(tx);
    await requireArticle({ actor: ctx.actor, db: tx }, articleId, []);
    await requireCategories(tx, ids);
    await recordLabels(tx, new Map([[articleId, ids]]));
    await announceLabels(tx);
  });
}

/** Undoes a correction: the rules and the model decide again. */
export async function resetArticleCategories(ctx: Context, articleId: string): Promise<void> {
  requirePermission(ctx.actor, 'manage categories');
  await requireArticle(ctx, articleId, []);
  await ctx.transaction(async (tx) => {
    await tx.query('delete from category_corrections where article_id = $1', [articleId]);
    await markSteps(tx, [articleId], ['categorise']);
    await announceLabels(tx);
  });
  await runPipeline(ctx, [articleId]);
}

/** For each article, whether a moderator chose its categories. */
export async function areCategoriesCorrected(
  ctx: Context,
  articleIds: readonly string[],
): Promise<boolean[]> {
  requirePermission(ctx.actor, 'manage categories');
  const rows = await ctx.db.query<{ id: string }>(
    'select article_id as id from category_corrections where article_id = any($1)',
    [articleIds],
  );
  const corrected = new Set(rows.map(({ id }) => id));
  return articleIds.map((id) => corrected.has(id));
}
