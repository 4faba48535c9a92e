import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { moneySchema, priceArticle, pricingSchema, requireArticle } from '../../articles/index.js';
import { analyseNow } from '../../newsroom/editorial/index.js';
import {
  PeriodicalEntity,
  requireIssueForReaders,
  type Periodical,
} from '../../newsroom/periodicals/index.js';
import { checkInput, requireRow, type Context } from '../../platform/index.js';
import { recheckCheckouts } from './check-orders.js';

const priceSchema = z.object({ price: moneySchema.nullish() });

export async function setArticlePrice(ctx: Context, id: string, input: unknown): Promise<void> {
  requirePermission(ctx.actor, 'set prices');
  const { price = null, teaser } = checkInput(pricingSchema, input);
  await requireArticle(ctx, id, []);
  await ctx.transaction(async (tx) => {
    await priceArticle(tx, id, { price, teaser });
    await recheckCheckouts(tx, { articleId: id });
  });
  await analyseNow(ctx, id);
}

export async function setPeriodicalPrice(ctx: Context, id: string, input: unknown): Promise<Periodical> {
  requirePermission(ctx.actor, 'set prices');
  const { price = null } = checkInput(priceSchema, input);
  const periodical = await requireRow(ctx.db, PeriodicalEntity, id);
  if (price) await requireIssueForReaders(ctx.db, id);
  await ctx.transaction(async (tx) => {
    await tx.manager.update(PeriodicalEntity, id, { price });
    await recheckCheckouts(tx, { periodicalId: id });
  });
  return { ...periodical, price };
}
