import { requirePermission } from '../../../accounts/index.js';
import { requireArticle } from '../../../articles/index.js';
import { findRows, notFound, Refusal, type Context } from '../../../platform/index.js';
import { CategoryEntity } from './category.entity.js';
import { applyGuesses } from './guesses.js';
import { announceLabels } from './learn.js';
import { guessCategories } from './recategorise.js';
import { holdCategoriser, lockCategories, readCategoriser, setCategoriesSql } from './categoriser.js';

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
    const categories = await findRows(tx, CategoryEntity, ids);
    const unknown = ids.find((_, index) => !categories[index]);
    if (unknown !== undefined) throw notFound('category', unknown);
    await tx.query(
      `insert into category_corrections (article_id, category_ids) values ($1, $2)
       on conflict (article_id) do update set category_ids = excluded.category_ids`,
      [articleId, ids],
    );
    await tx.query(`update articles a set ${setCategoriesSql('null')} where a.id = $1`, [articleId]);
    await tx.query('delete from category_guesses where article_id = $1', [articleId]);
    await announceLabels(tx);
  });
}

/** Undoes a correction: the rules and the model decide again. */
export async function resetArticleCategories(ctx: Context, articleId: string): Promise<void> {
  requirePermission(ctx.actor, 'manage categories');
  await requireArticle(ctx, articleId, []);
  for (let isDone = false; !isDone;) {
    const categoriser = await readCategoriser(ctx);
    const guessed = await guessCategories(ctx, categoriser, [articleId]);
    isDone = await ctx.transaction(async (tx) => {
      if (!(await holdCategoriser(tx, categoriser))) return false;
      await tx.query('delete from category_corrections where article_id = $1', [articleId]);
      await applyGuesses(tx, guessed);
      await announceLabels(tx);
      return true;
    });
  }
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
