import { requirePermission } from '../accounts/index.js';
import { deleteArticles, lockArticles, requireArticle } from '../articles/index.js';
import { Refusal, type Context } from '../platform/index.js';
import { lockSightings } from '../intake/index.js';

/** Its sightings stay behind, which is what keeps the next run from storing it again. */
export async function deleteArticle(ctx: Context, id: string, evenIfBought = false): Promise<void> {
  requirePermission(ctx.actor, 'delete articles');
  const { origin } = await requireArticle(ctx, id, ['origin']);
  if (origin !== 'GATHERED') throw new Refusal('CONFLICT', 'Only a gathered article can be deleted.');
  await ctx.transaction(async (tx) => {
    await lockSightings(tx);
    await lockArticles(tx, [id], 'delete');
    const [sales] = await tx.query<{ isOrdered: boolean; isBought: boolean }>(
      `select exists (select from orders where article_id = $1 and status = 'PENDING') as "isOrdered",
         exists (select from article_purchases where article_id = $1) as "isBought"`,
      [id],
    );
    if (sales?.isOrdered) {
      throw new Refusal('CONFLICT', 'Readers are about to pay for this article. Cancel their orders first.');
    }
    if (sales?.isBought && !evenIfBought) {
      throw new Refusal(
        'CONFLICT',
        'Readers have bought this article. Set evenIfBought to take it from them.',
      );
    }
    await deleteArticles(tx, [id]);
  });
}
