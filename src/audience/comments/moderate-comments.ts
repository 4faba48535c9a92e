import { requirePermission } from '../../accounts/index.js';
import { requireVersion, seenVersion, takeLock, type Context, type Versioned } from '../../platform/index.js';
import { CommentEntity, lockComment, type Comment } from './comment.entity.js';
import { fingerprintOf } from './screen-comment.js';

const AS_POSTED = 1;

/** The only thing that the spam filter learns from. It replaces an earlier verdict on the same words. */
export function markComment(
  ctx: Context,
  id: string,
  isSpam: boolean,
  version?: number | null,
): Promise<Comment> {
  requirePermission(ctx.actor, 'moderate comments');
  const status = isSpam ? 'SPAM' : 'VISIBLE';
  return ctx.transaction(async (tx) => {
    const comment = await lockComment(tx, id);
    const subject: Versioned = { ...comment, kind: 'comment' };
    const seen = version ?? (await seenVersion(ctx, tx, subject));
    // Whoever approves it unread goes by an excerpt or by its writer, which says nothing of a later edit.
    requireVersion(subject, isSpam ? seen : (seen ?? AS_POSTED));
    const fingerprint = fingerprintOf(comment.text);
    await takeLock(tx, `verdict on ${fingerprint}`);
    await tx.query('delete from spam_verdicts where fingerprint = $1', [fingerprint]);
    await tx.query(
      'insert into spam_verdicts (writer_id, fingerprint, text, is_spam) values ($1, $2, $3, $4)',
      [comment.userId, fingerprint, comment.text, isSpam],
    );
    return tx.manager.save(CommentEntity, { ...comment, status });
  });
}
