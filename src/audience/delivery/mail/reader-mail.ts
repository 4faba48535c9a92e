// What subscriptions and moderators' digests share: who may get mail, and how it looks.
import { renderDigest } from '../../../newsroom/digests/index.js';
import {
  sendMail,
  siteUrl,
  Undeliverable,
  type ClaimedDelivery,
  type Context,
  type Role,
} from '../../../platform/index.js';
import { escapeHtml } from '../../../text/html/escape.js';
import { readOutgoing } from '../outgoing-articles.js';

/** The SQL condition on `users u` for an account that gets mail. */
export const GETS_MAIL = '(not u.disabled and u.verified_at is not null)';

export interface Listing {
  title: string;
  articleIds: string[];
  /** By article id. Without one, an entry shows its summary. */
  annotations?: Map<string, string | null>;
  /** Why the reader gets it. */
  footnote: string;
  unsubscribeToken: string;
}

/** Mails the articles that the recipient may read at this moment, to the address that they have now. */
export async function mailListing(
  ctx: Context,
  delivery: ClaimedDelivery<unknown>,
  listing: Listing,
): Promise<void> {
  const [user] = await ctx.db.prepared<{ email: string; role: Role }>(
    `select u.email, u.role from users u where u.id = $1 and ${GETS_MAIL}`,
    [delivery.userId],
  );
  if (!user) throw new Undeliverable('SKIPPED', 'The account is disabled or not verified.');
  const recipient = { ...ctx, actor: { role: user.role, userId: delivery.userId } };
  const articles = await readOutgoing(recipient, listing.articleIds);
  const [first] = articles;
  if (!first) throw new Undeliverable('SKIPPED', 'The recipient may read none of its articles.');

  const heading = { uuid: delivery.uuid, title: listing.title, updatedAt: ctx.now() };
  const entries = articles.map((article) => ({
    ...article,
    articleId: article.id,
    // An annotation may retell what is paid for.
    annotation: (article.isLocked ? null : listing.annotations?.get(article.id)) ?? article.summary,
    otherSources: [],
  }));
  const unsubscribeUrl = `${siteUrl(ctx)}/unsubscribe/${listing.unsubscribeToken}`;
  const footer = `${escapeHtml(listing.footnote)} <a href="${escapeHtml(unsubscribeUrl)}">Unsubscribe</a>`;
  await sendMail(ctx, delivery, {
    to: user.email,
    subject: articles.length === 1 ? `${listing.title}: ${first.title.slice(0, 200)}` : listing.title,
    text: `${renderDigest(heading, entries, 'TEXT')}\n${listing.footnote}\nUnsubscribe: ${unsubscribeUrl}\n`,
    html: `${renderDigest(heading, entries, 'HTML')}<hr><p><small>${footer}</small></p>`,
    unsubscribeUrl,
  });
}
