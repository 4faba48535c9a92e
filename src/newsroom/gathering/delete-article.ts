import { requirePermission } from '../../accounts/index.js';
import { ArticleEntity, detachCopies, requireArticle } from '../../articles/index.js';
import { Refusal, type Context } from '../../platform/index.js';
import { lockSightings } from './storing/store-batch.js';

/** Its sightings stay behind, which is what keeps the next run from storing it again. */
export async function deleteArticle(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'delete articles');
  const { origin } = await requireArticle(ctx, id, ['origin']);
  if (origin !== 'GATHERED') throw new Refusal('CONFLICT', 'Only a gathered article can be deleted.');
  await ctx.transaction(async (tx) => {
    await lockSightings(tx);
    const buyers = await tx.query(
      `select from article_purchases where article_id = $1
       union all select from orders where article_id = $1 and status = 'PENDING' limit 1`,
      [id],
    );
    if (buyers.length > 0) {
      throw new Refusal('CONFLICT', 'Readers have bought or ordered this article, so it cannot be deleted.');
    }
    await detachCopies(tx, [id]);
    await tx.manager.delete(ArticleEntity, id);
  });
}
