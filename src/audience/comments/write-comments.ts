import { z } from 'zod';
import { can, requirePermission, requireUserId } from '../../accounts/index.js';
import { isReleased, requireArticle } from '../../articles/index.js';
import {
  checkInput,
  countAttempt,
  createOnce,
  defineEvent,
  notFound,
  Refusal,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { readPassage } from '../../text/analysis/index.js';
import { removeUnprintable } from '../../text/html/characters.js';
import { measureTone } from '../../text/tonality/index.js';
import { BLANK, CommentEntity, lockComment, type Comment } from './comment.entity.js';
import { requireComment } from './read-comments.js';
import { fingerprintOf, screenComment } from './screen-comment.js';

export const commentHeld = defineEvent<{ commentId: string; articleId: string }>('comment held');

const MAX_CHARACTERS = 10_000;

const textSchema = z.object({
  text: z
    .string()
    .max(MAX_CHARACTERS, `must have at most ${MAX_CHARACTERS} characters`)
    .transform((text) => removeUnprintable(text).trim())
    .refine((text) => text !== '', 'must not be empty'),
});

export async function postComment(
  ctx: Context,
  input: { articleId: string; text: string; parentId?: string | null },
): Promise<Comment> {
  const { articleId, parentId = null } = input;
  const { userId, text } = await admitWriting(ctx, input);
  await requireOpenArticle(ctx, articleId);
  if (parentId !== null && (await requireComment(ctx, parentId)).articleId !== articleId) {
    throw new Refusal('BAD_USER_INPUT', 'parentId must be a comment on the same article.');
  }
  const { status, signals } = await screenComment(ctx, text, null);
  const { tonality } = measureTone(readPassage(text));
  const creation = { table: 'comments', request: [articleId, parentId, text], state: 'made.text' };
  const id = await createOnce(ctx, creation, async (tx) => {
    const [comment] = await tx.query<{ id: string }>(
      `insert into comments (article_id, parent_id, user_id, text, fingerprint, status, tonality, spam_signals, created_at)
       select id, $2, $3, $4, $5, $6, $7, $8, $9 from articles where id = $1 for key share returning id`,
      [articleId, parentId, userId, text, fingerprintOf(text), status, tonality, signals, ctx.now()],
    );
    if (!comment) throw notFound('article', articleId);
    if (status === 'HELD') await tx.emit(commentHeld, { commentId: comment.id, articleId });
    return comment;
  });
  return requireComment(ctx, id);
}

export async function editComment(ctx: Context, input: { id: string; text: string }): Promise<Comment> {
  const { userId, text } = await admitWriting(ctx, input);
  const { id, articleId, userId: writerId } = await requireComment(ctx, input.id);
  if (writerId !== userId) throw new Refusal('FORBIDDEN', 'Only its writer can edit a comment.');
  await requireOpenArticle(ctx, articleId);
  const judged = await screenComment(ctx, text, id);
  const { tonality } = measureTone(readPassage(text));

  return ctx.transaction(async (tx) => {
    const before = await lockComment(tx, id);
    // What was kept from readers reaches them only through a moderator.
    const status = judged.status === 'VISIBLE' && before.status !== 'VISIBLE' ? 'HELD' : judged.status;
    const version = text === before.text ? before.version : before.version + 1;
    const judgement = { status, tonality, spamSignals: judged.signals, fingerprint: fingerprintOf(text) };
    if (status === 'HELD' && before.status !== 'HELD') {
      await tx.emit(commentHeld, { commentId: id, articleId });
    }
    return tx.manager.save(CommentEntity, { ...before, ...judgement, text, version, editedAt: ctx.now() });
  });
}

export async function deleteComment(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'write comments');
  await ctx.transaction(async (tx) => {
    const { userId, status, text } = await lockComment(tx, id);
    if (userId !== ctx.actor.userId && !can(ctx.actor, 'moderate comments')) {
      if (status !== 'VISIBLE') throw notFound('comment', id);
      throw new Refusal('FORBIDDEN', 'Only its writer or a moderator can delete a comment.');
    }
    await tx.manager.update(CommentEntity, id, BLANK);
    await tx.query('delete from spam_verdicts where fingerprint = $1 and writer_id = $2 and not is_spam', [
      fingerprintOf(text),
      userId,
    ]);
  });
}

/** Leaves their places, so that other people's replies stay in their threads. */
export async function eraseComments(tx: Transaction, userId: string): Promise<void> {
  await tx.manager.update(CommentEntity, { userId }, BLANK);
}

async function admitWriting(ctx: Context, input: unknown): Promise<{ userId: string; text: string }> {
  requirePermission(ctx.actor, 'write comments');
  const userId = requireUserId(ctx.actor);
  const { text } = checkInput(textSchema, input);
  await countAttempt(ctx, ['GLEANER_COMMENTS_PER_HOUR', userId]);
  return { userId, text };
}

async function requireOpenArticle(ctx: Context, id: string): Promise<void> {
  const { status, isLocked } = await requireArticle(ctx, id, ['status', 'isLocked']);
  if (!isReleased(status)) {
    throw new Refusal('CONFLICT', 'An article cannot be commented on before it is published.');
  }
  if (isLocked) throw new Refusal('FORBIDDEN', 'Buy the article to comment on it.');
}
