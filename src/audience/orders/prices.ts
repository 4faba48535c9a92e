import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { ArticleEntity, articlesChanged, requireArticle, type Money } from '../../articles/index.js';
import { analyseNow } from '../../newsroom/editorial/index.js';
import { PeriodicalEntity, type Periodical } from '../../newsroom/periodicals/index.js';
import { checkInput, requireRow, shortText, type Context } from '../../platform/index.js';
import { textToHtml } from '../../text/html/escape.js';

const TEASER_CHARACTERS = 300;
const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));

const priceSchema = z.object({
  price: z
    .object({
      // Stripe takes at most eight digits.
      amount: z.int().min(1).max(99_999_999),
      currency: z
        .string()
        .trim()
        .toUpperCase()
        .refine((code) => CURRENCIES.has(code), 'must be an ISO 4217 code such as EUR, UAH or INR'),
    })
    .nullish(),
  teaser: shortText(2000).nullish(),
});

export async function setArticlePrice(ctx: Context, id: string, input: unknown): Promise<void> {
  requirePermission(ctx.actor, 'set prices');
  const { price = null, teaser } = checkInput(priceSchema, input);
  const article = await requireArticle(ctx, id, ['text', 'paywallTeaser']);
  const text = teaser ?? article.paywallTeaser?.text ?? openingOf(article.text);
  await ctx.transaction(async (tx) => {
    await tx.manager.update(ArticleEntity, id, {
      price,
      paywallTeaser: price && { text, html: textToHtml(text) },
    });
    // Searches and topics of those who have not paid go by the teaser.
    await tx.emit(articlesChanged, { articleIds: [id] });
  });
  await analyseNow(ctx, id);
}

export async function setPeriodicalPrice(ctx: Context, id: string, input: unknown): Promise<Periodical> {
  requirePermission(ctx.actor, 'set prices');
  const { price = null } = checkInput(priceSchema, input);
  const periodical = await requireRow(ctx.db, PeriodicalEntity, id);
  await ctx.db.manager.update(PeriodicalEntity, id, { price });
  return { ...periodical, price };
}

/** Never more than a quarter, so that a short article is not given away. */
function openingOf(text: string): string {
  const opening = text.slice(0, Math.min(TEASER_CHARACTERS, text.length / 4));
  return `${opening.replace(/\s\S*$/, '').toWellFormed()}…`;
}

/** For a person: "€2.50". */
export function formatMoney({ amount, currency }: Money): string {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency });
  return format.format(amount / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
}
