import { IsNull } from 'typeorm';
import { UserEntity } from '../../accounts/index.js';
import { findArticles, formatMoney } from '../../articles/index.js';
import { findKeptCopies } from '../../newsroom/editorial/index.js';
import { findPeriodicals, printPeriodical, zipFiles } from '../../newsroom/periodicals/index.js';
import { queueMail, type Context, type Mail } from '../../platform/index.js';
import { escapeHtml, textToHtml } from '../../text/html/escape.js';
import { sanitizeHtml } from '../../text/html/sanitize.js';
import { OrderEntity, type Order } from './order.entity.js';
import { isWithdrawn } from './withdrawn.js';

/** Mail servers commonly refuse more than 25 MB, and encoding adds a third. */
const MAX_ATTACHMENT_BYTES = 15 * 2 ** 20;
const TOO_LARGE = 'The issue is too large for mail. Sign in to download it from your orders.';
const WITHDRAWN = 'It has been withdrawn since you ordered it. Please ask the newsroom for a refund.';

type Content = Pick<Mail, 'text' | 'html' | 'attachments'>;

/** Sends the receipt together with what was bought, read with the buyer's own rights. */
export async function mailOrder(system: Context, { orderId }: { orderId: string }): Promise<void> {
  const unmailed = { id: orderId, mailedAt: IsNull() };
  const order = await system.db.manager.findOneBy(OrderEntity, { ...unmailed, status: 'PAID' });
  const buyer = order?.userId ? await system.db.manager.findOneBy(UserEntity, { id: order.userId }) : null;
  if (!order || !buyer) return;
  const ctx: Context = { ...system, actor: { role: buyer.role, userId: buyer.id } };
  const receipt = `Thank you. We have received ${formatMoney(order)} for "${order.title}" (order ${order.id}).`;
  const content = await contentOf(ctx, order, receipt);

  await ctx.transaction(async (tx) => {
    const claim = await tx.manager.update(OrderEntity, unmailed, { mailedAt: ctx.now() });
    if (claim.affected === 0) return;
    await queueMail(tx, { to: buyer.email, subject: `Your order: ${order.title}`, ...content });
  });
}

async function contentOf(ctx: Context, order: Order, receipt: string): Promise<Content> {
  // A card can be charged in the moments before its checkout page closes, and a bank debit days later.
  if (await isWithdrawn(ctx.db, order)) return { text: `${receipt}\n\n${WITHDRAWN}` };
  if (order.articleId) return articleIn(ctx, order.articleId, receipt);
  const [periodical] = await findPeriodicals(ctx, [order.periodicalId ?? '']);
  if (!periodical) return { text: receipt };
  const content = zipFiles(await printPeriodical(ctx, periodical, 'epub'));
  if (content.length > MAX_ATTACHMENT_BYTES) return { text: `${receipt}\n\n${TOO_LARGE}` };
  const filename = `periodical-${periodical.date}.epub`;
  return { text: receipt, attachments: [{ filename, contentType: 'application/epub+zip', content }] };
}

async function articleIn(ctx: Context, articleId: string, receipt: string): Promise<Content> {
  const [published] = await findArticles(ctx, [articleId], ['title', 'text', 'html']);
  const [article] = published ? [published] : await findKeptCopies(ctx, [articleId]);
  if (!article) return { text: receipt };
  return {
    text: [receipt, article.title, published?.text ?? sanitizeHtml(article.html, null).text].join('\n\n'),
    html: `${textToHtml(receipt)}<hr><h1>${escapeHtml(article.title)}</h1>${article.html}`,
  };
}
