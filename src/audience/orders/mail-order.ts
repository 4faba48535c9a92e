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

type Content = Pick<Mail, 'text' | 'html' | 'attachments'>;

/** Sends the receipt together with what was bought, read with the buyer's own rights. */
export async function mailOrder(system: Context, { orderId }: { orderId: string }): Promise<void> {
  const order = await system.db.manager.findOneBy(OrderEntity, {
    id: orderId,
    status: 'PAID',
    mailedAt: IsNull(),
  });
  const buyer = order?.userId ? await system.db.manager.findOneBy(UserEntity, { id: order.userId }) : null;
  if (!order || !buyer) return;
  const ctx: Context = { ...system, actor: { role: buyer.role, userId: buyer.id } };
  const receipt = `Thank you. We have received ${formatMoney(order)} for "${order.title}" (order ${order.id}).`;
  const content = await contentOf(ctx, order, receipt);

  await ctx.transaction(async (tx) => {
    const claim = await tx.manager.update(
      OrderEntity,
      { id: orderId, mailedAt: IsNull() },
      { mailedAt: ctx.now() },
    );
    if (claim.affected === 0) return;
    await queueMail(tx, {
      to: buyer.email,
      subject: `Your order: ${order.title}`,
      text: receipt,
      ...content,
    });
  });
}

async function contentOf(ctx: Context, order: Order, receipt: string): Promise<Content | null> {
  // A card can be charged in the moments before its checkout page closes, and a bank debit days later.
  if (await isWithdrawn(ctx.db, order)) {
    return {
      text: `${receipt}\n\nIt has been withdrawn since you ordered it. Please ask the newsroom for a refund.`,
    };
  }
  return (await articleIn(ctx, order, receipt)) ?? periodicalIn(ctx, order, receipt);
}

async function articleIn(ctx: Context, { articleId }: Order, receipt: string): Promise<Content | null> {
  if (!articleId) return null;
  const [published] = await findArticles(ctx, [articleId], ['title', 'text', 'html']);
  const [article] = published ? [published] : await findKeptCopies(ctx, [articleId]);
  if (!article) return null;
  return {
    text: [receipt, article.title, published?.text ?? sanitizeHtml(article.html, null).text].join('\n\n'),
    html: `${textToHtml(receipt)}<hr><h1>${escapeHtml(article.title)}</h1>${article.html}`,
  };
}

async function periodicalIn(ctx: Context, { periodicalId }: Order, receipt: string): Promise<Content | null> {
  const [periodical] = periodicalId ? await findPeriodicals(ctx, [periodicalId]) : [];
  if (!periodical) return null;
  const content = zipFiles(await printPeriodical(ctx, periodical, 'epub'));
  if (content.length > MAX_ATTACHMENT_BYTES) {
    return {
      text: `${receipt}\n\nThe issue is too large for mail. Sign in to download it from your orders.`,
    };
  }
  return {
    text: receipt,
    attachments: [
      { filename: `periodical-${periodical.date}.epub`, contentType: 'application/epub+zip', content },
    ],
  };
}
