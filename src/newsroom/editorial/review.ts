import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { ArticleEntity, priceArticle, pricingSchema, type ArticleStatus } from '../../articles/index.js';
import {
  checkInput,
  forgetSeen,
  groupedBy,
  Parameters,
  Refusal,
  requireVersion,
  seenVersion,
  shortText,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { measureUniqueness } from '../../pipeline/index.js';
import { extendAssignmentOf } from '../assignments/index.js';
import { notify } from '../notices/index.js';
import { editableBy, lockEditable, requireEditable, versionOf, type Editable } from './lock-article.js';
import { takeStep, type Step } from './publishing.js';
import { ownShinglesOf, recordSubmission } from './submissions.js';

export interface Review {
  verdict: 'CHANGES_REQUESTED' | 'REJECTED' | 'SCHEDULED' | 'PUBLISHED' | 'UNPUBLISHED';
  note: string | null;
  reviewerId: string | null;
  version: number;
  createdAt: Date;
}

const MAX_NOTE_LENGTH = 10_000;
const remarkSchema = z.object({
  note: z.string().trim().max(MAX_NOTE_LENGTH).nullish(),
  version: z.int().nullish(),
});
const reasonSchema = remarkSchema.extend({ note: shortText(MAX_NOTE_LENGTH) });
const approvalSchema = remarkSchema.extend({ at: z.date().nullish() });

export async function submitArticle(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'write articles');
  await measureAndMove(ctx, id, ['DRAFT'], async (tx, article) => {
    await tx.query('update submissions set submitted_at = $2 where article_id = $1', [id, ctx.now()]);
    return { article, status: 'SUBMITTED' };
  });
}

/** Now, or at a later time. For a scheduled article, this replaces the time. */
export async function publishArticle(ctx: Context, id: string, input: unknown = {}): Promise<void> {
  requirePermission(ctx.actor, 'publish articles');
  const { at, note, version } = checkInput(approvalSchema, input);
  const pricing = checkInput(pricingSchema, input);
  if (at && at <= ctx.now()) {
    throw new Refusal('BAD_USER_INPUT', 'at: must be in the future; leave it out to publish now');
  }
  await measureAndMove(ctx, id, ['SUBMITTED', 'SCHEDULED'], async (tx, article) => {
    await requireReviewed(ctx, tx, article, version);
    await priceArticle(tx, id, pricing);
    const status = at ? 'SCHEDULED' : 'PUBLISHED';
    await recordReview(ctx, tx, article, status, note, at && `It will be published ${at.toUTCString()}.`);
    return { article, status, publishAt: at };
  });
}

/** It also reopens a rejected article. */
export function requestArticleChanges(ctx: Context, id: string, input: unknown): Promise<void> {
  return sendBack(ctx, id, input, 'CHANGES_REQUESTED');
}

export function rejectArticle(ctx: Context, id: string, input: unknown): Promise<void> {
  return sendBack(ctx, id, input, 'REJECTED');
}

/** A published article goes back to its author, and a scheduled one to the moderators. */
export async function unpublishArticle(ctx: Context, id: string, input: unknown): Promise<void> {
  requirePermission(ctx.actor, 'publish articles');
  const { note, version } = checkInput(remarkSchema, input);
  await takeStep(ctx, id, async (tx) => {
    const article = await lockEditable(ctx.actor, tx, id, ['PUBLISHED', 'SCHEDULED']);
    // Taking down is often urgent, so only a version that the caller names holds it up.
    requireVersion(versionOf(article), version);
    await recordReview(ctx, tx, article, 'UNPUBLISHED', note);
    return { article, status: article.status === 'PUBLISHED' ? 'DRAFT' : 'SUBMITTED' };
  });
}

/** Oldest first. Empty for anybody but the article's author and moderators. */
export async function reviewsOfArticles(ctx: Context, articleIds: readonly string[]): Promise<Review[][]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<Review & { articleId: string }>(
    `select a.id as "articleId", r.verdict, r.note, r.reviewer_id as "reviewerId", r.version, r.created_at as "createdAt"
     from reviews r join articles a on a.id = r.article_id
     where a.id = any(${parameters.add(articleIds)}) and ${editableBy(ctx.actor, parameters)} order by r.id`,
    parameters.values,
  );
  return groupedBy(articleIds, rows, (row) => row.articleId);
}

async function sendBack(
  ctx: Context,
  id: string,
  input: unknown,
  verdict: 'CHANGES_REQUESTED' | 'REJECTED',
): Promise<void> {
  requirePermission(ctx.actor, 'publish articles');
  const { note, version } = checkInput(reasonSchema, input);
  const isFinal = verdict === 'REJECTED';
  const steps: ArticleStatus[] = isFinal
    ? ['SUBMITTED', 'SCHEDULED']
    : ['SUBMITTED', 'SCHEDULED', 'REJECTED'];
  await takeStep(ctx, id, async (tx) => {
    const article = await lockEditable(ctx.actor, tx, id, steps);
    await requireReviewed(ctx, tx, article, version);
    await recordReview(ctx, tx, article, verdict, note);
    await extendAssignmentOf(tx, id, ctx.now());
    return { article, status: isFinal ? 'REJECTED' : 'DRAFT' };
  });
}

async function requireReviewed(
  ctx: Context,
  tx: Transaction,
  article: Editable,
  version: number | null | undefined,
): Promise<void> {
  const subject = versionOf(article);
  requireVersion(subject, version ?? (await seenVersion(ctx, tx, subject)));
  await forgetSeen(ctx, tx, subject);
}

async function recordReview(
  ctx: Context,
  tx: Transaction,
  { id, authorId, title, contentVersion }: Editable,
  verdict: Review['verdict'],
  note?: string | null,
  postscript?: string | null,
): Promise<void> {
  await tx.query(
    `insert into reviews (article_id, reviewer_id, created_at, version, verdict, note, submitted_at)
     values ($1, $2, $3, $4, $5, $6, (select submitted_at from submissions where article_id = $1))`,
    [id, ctx.actor.userId, ctx.now(), contentVersion, verdict, note || null],
  );
  const told = [note, postscript].filter(Boolean).join('\n\n') || null;
  await notify(ctx, tx, [{ kind: verdict, userId: authorId, title, articleId: id, note: told }]);
}

/** Measuring is slow, so it comes before the transaction, which checks that the text is still the one measured. */
async function measureAndMove(
  ctx: Context,
  id: string,
  from: ArticleStatus[],
  decide: (tx: Transaction, article: Editable) => Promise<Step>,
): Promise<void> {
  const measured = await requireEditable(ctx, id, from);
  if (await ctx.db.manager.existsBy(ArticleEntity, { id, html: '' })) {
    throw new Refusal('BAD_USER_INPUT', 'The article is empty.');
  }
  // Others may have reprinted one that was out before, which must not count against it.
  const ownShingles = measured.publishedAt ? await ownShinglesOf(ctx.db, id) : [];
  const uniqueness = await measureUniqueness(ctx, id, ownShingles);

  await takeStep(ctx, id, async (tx) => {
    const article = await lockEditable(ctx.actor, tx, id, from);
    requireVersion(versionOf(article), measured.contentVersion);
    await recordSubmission(tx, article, uniqueness);
    return decide(tx, article);
  });
}
