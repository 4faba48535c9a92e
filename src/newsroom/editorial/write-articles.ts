import { z } from 'zod';
import { can, requirePermission, requireUserId, UserEntity } from '../../accounts/index.js';
import { ArticleEntity, articlesChanged, type ArticleStatus } from '../../articles/index.js';
import { checkInput, requireRow, shortText, type Context } from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { sanitizeHtml } from '../../text/html/sanitize.js';
import { writeForAssignment } from '../assignments/index.js';
import { lockEditable } from './lock-article.js';
import { recordUses } from './record-uses.js';
import { deriveSlug } from './slugs.js';

const MAX_HTML_LENGTH = 4_000_000;

const titleSchema = z.string().transform(toSingleLine).pipe(shortText(500));
const bodySchema = z
  .string()
  .max(MAX_HTML_LENGTH)
  .transform((html) => sanitizeHtml(html, null));
const newArticleSchema = z.object({
  title: titleSchema,
  html: bodySchema,
  assignmentId: z.string().nullish(),
});
const changesSchema = z.object({ title: titleSchema.nullish(), html: bodySchema.nullish() });

/** Returns the new draft's id. */
export async function createArticle(ctx: Context, input: unknown): Promise<string> {
  requirePermission(ctx.actor, 'write articles');
  const author = await requireRow(ctx.db, UserEntity, requireUserId(ctx.actor));
  const { title, html: body, assignmentId } = checkInput(newArticleSchema, input);
  const now = ctx.now();

  const id = await ctx.transaction(async (tx) => {
    const draft = await tx.manager.save(ArticleEntity, {
      origin: 'WRITTEN',
      status: 'DRAFT',
      isPublic: false,
      authorId: author.id,
      byline: author.name,
      authors: [author.name],
      title,
      ...body,
      listedAt: now,
      createdAt: now,
      updatedAt: now,
    });
    await deriveSlug(tx, draft.id, title);
    if (assignmentId != null) await writeForAssignment(ctx, tx, assignmentId, draft.id);
    await recordUses(tx, ctx.actor, draft.id, body.html);
    await tx.emit(articlesChanged, { articleIds: [draft.id] });
    return draft.id;
  });
  await analyseNow(ctx, id);
  return id;
}

export async function updateArticle(ctx: Context, id: string, input: unknown): Promise<void> {
  requirePermission(ctx.actor, 'write articles');
  const { title, html: body } = checkInput(changesSchema, input);
  // An author's later changes would reach readers unreviewed.
  const steps: ArticleStatus[] = can(ctx.actor, 'edit all articles')
    ? ['DRAFT', 'SUBMITTED', 'PUBLISHED']
    : ['DRAFT'];

  await ctx.transaction(async (tx) => {
    const { contentVersion } = await lockEditable(ctx.actor, tx, id, steps);
    await tx.manager.update(ArticleEntity, id, {
      title: title ?? undefined,
      ...body,
      contentVersion: contentVersion + 1,
      updatedAt: ctx.now(),
    });
    if (body) await recordUses(tx, ctx.actor, id, body.html);
    await tx.emit(articlesChanged, { articleIds: [id] });
  });
  await analyseNow(ctx, id);
}

/** The change is saved and its jobs are queued, so a failure here must not tell the writer to try again. */
export async function analyseNow(ctx: Context, id: string): Promise<void> {
  await ctx
    .runJobsNow(articlesChanged, { articleIds: [id] })
    .catch((err: unknown) => ctx.log.error({ err, articleId: id }, 'Analysis is left to the queue.'));
}
