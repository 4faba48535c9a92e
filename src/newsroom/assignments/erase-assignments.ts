import type { Transaction } from '../../platform/index.js';
import { OPEN, workloadChanged } from './assignment.entity.js';
import { HANDED_IN } from './steps.js';

/** Assignments go with the account. Their digests wait again, unless they were written up or their article is handed in. */
export async function eraseAssignments(tx: Transaction, userId: string): Promise<void> {
  await tx.query(
    `insert into finished_digests (digest_id, awaited_article_id)
     select digest_id, null from assignments where author_id = $1 and status = 'COMPLETED'
     union all select digest_id, article_id from assignments s, lateral (${HANDED_IN} for no key update of a) handed_in
       where author_id = $1 and status = any($2)
     on conflict do nothing`,
    [userId, OPEN],
  );
  const deleted = await tx.query('delete from assignments where author_id = $1 returning 1', [userId]);
  if (deleted.length > 0) await tx.emit(workloadChanged, {});
}

/** For an article that is turned down, sent back or thrown away. If its author has left, its digest needs another. */
export async function reopenDigestOf(tx: Transaction, articleId: string): Promise<void> {
  const reopened = await tx.query('delete from finished_digests where awaited_article_id = $1 returning 1', [
    articleId,
  ]);
  if (reopened.length > 0) await tx.emit(workloadChanged, {});
}
