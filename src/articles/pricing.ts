import { z } from 'zod';
import { notFound, Refusal, shortText, type Transaction } from '../platform/index.js';
import { textToHtml } from '../text/html/escape.js';
import { ArticleEntity } from './article.entity.js';
import { moneySchema } from './money.js';
import { updateArticles } from './writer/index.js';

const TEASER_CHARACTERS = 300;

/** What is left out stays as it is. A null price makes the article free. */
export const pricingSchema = z.object({ price: moneySchema.nullish(), teaser: shortText(2000).nullish() });
export type Pricing = z.output<typeof pricingSchema>;

/** Also takes the teaser afresh from the article's opening, unless a moderator has written one. */
export async function priceArticle(tx: Transaction, id: string, pricing: Pricing): Promise<void> {
  const article = await tx.manager.findOne(ArticleEntity, {
    select: { id: true, text: true, price: true, paywallTeaser: true },
    where: { id },
    lock: { mode: 'for_no_key_update' },
  });
  if (!article) throw notFound('article', id);
  const { price = article.price, teaser } = pricing;
  if (teaser && !price && pricing.price !== null) {
    throw new Refusal('BAD_USER_INPUT', 'teaser: only an article with a price has one; give a price too');
  }
  if (!price && !article.price) return;

  const stored = article.paywallTeaser;
  const written = teaser ?? (stored?.isOpening ? undefined : stored?.text);
  const text = written ?? openingOf(article.text);
  const paywallTeaser = price && { text, html: textToHtml(text), isOpening: written === undefined };
  await updateArticles(tx, [{ id, price, paywallTeaser }]);
}

/** Never more than a quarter, so that a short article is not given away. */
function openingOf(text: string): string {
  const opening = text.slice(0, Math.min(TEASER_CHARACTERS, text.length / 4));
  return `${opening.replace(/\s\S*$/, '').toWellFormed()}…`;
}
