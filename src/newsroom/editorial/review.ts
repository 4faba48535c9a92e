import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { ArticleEntity, articlesChanged, type ArticleStatus } from '../../articles/index.js';
import { checkInput, defineEvent, Refusal } from '../../platform/index.js';
import type { Context, Transaction } from '../../platform/index.js';
import { measureUniqueness } from '../analysis/index.js';
import { completeAssignmentOf, extendAssignmentOf } from '../assignments/index.js';
import { lockEditable, requireEditable, type Editable } from './lock-article.js';
import { recordSubmission } from './submissions.js';
import { analyseNow } from './write-articles.js';

export const articlePublished = defineEvent<{ articleId: string; authorId: string | null }>(
  'article published',
);

/** Readers can no longer see it: it was unpublished or put in the trash. */
export const articleUnpublished = defineEvent<{ articleId: string; authorId: string | null }>(
  'article unpublished',
);

const noteSchema = z.object({ note: z.string().trim().max(10_000).nullish() });

export async function submitArticle(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'write articles');
  await measureAndMove(ctx, id, 'DRAFT', async (tx) => {
    await tx.manager.update(ArticleEntity, id, { status: 'SUBMITTED', updatedAt: ctx.now() });
  });
}

export async function publishArticle(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'publish articles');
  const { authorId } = await measureAndMove(ctx, id, 'SUBMITTED', async (tx, article) => {
    const now = ctx.now();
    await tx.manager.update(ArticleEntity, id, {
      status: 'PUBLISHED',
      isPublic: true,
      publishedAt: now,
      datePrecision: 'TIME',
      listedAt: now,
      updatedAt: now,
    });
    await completeAssignmentOf(tx, id, now);
    await tx.emit(articlesChanged, { articleIds: [id] });
    await tx.emit(articlePublished, { articleId: id, authorId: article.authorId });
  });
  await analyseNow(ctx, id);
  await ctx.runJobsNow(articlePublished, { articleId: id, authorId });
}

export async function returnArticle(ctx: Context, id: string, input: unknown): Promise<void> {
  requirePermission(ctx.actor, 'publish articles');
  const { note } = checkInput(noteSchema, input);
  await ctx.transaction(async (tx) => {
    await lockEditable(ctx.actor, tx, id, ['SUBMITTED']);
    await tx.manager.update(ArticleEntity, id, { status: 'DRAFT', updatedAt: ctx.now() });
    await tx.query('update submissions set return_note = $2 where article_id = $1', [id, note || null]);
    await extendAssignmentOf(tx, id, ctx.now());
  });
}

/** Measuring is slow, so it comes before the transaction, which checks that the text is still the one measured. */
async function measureAndMove(
  ctx: Context,
  id: string,
  from: ArticleStatus,
  move: (tx: Transaction, article: Editable) => Promise<void>,
): Promise<Editable> {
  const measured = await requireEditable(ctx, id, [from]);
  if (await ctx.db.manager.existsBy(ArticleEntity, { id, html: '' })) {
    throw new Refusal('BAD_USER_INPUT', 'The article is empty.');
  }
  const uniqueness = await measureUniqueness(ctx, id);

  return ctx.transaction(async (tx) => {
    const article = await lockEditable(ctx.actor, tx, id, [from]);
    if (article.contentVersion !== measured.contentVersion) {
      throw new Refusal('CONFLICT', 'The article was edited just now. Read it and try again.');
    }
    await recordSubmission(tx, { id, contentVersion: article.contentVersion }, uniqueness);
    await move(tx, article);
    return article;
  });
}
