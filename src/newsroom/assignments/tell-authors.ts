import { findRows, type Context, type Transaction } from '../../platform/index.js';
import { DigestEntity } from '../digests/index.js';
import { notify } from '../notices/index.js';
import type { Assignment } from './assignment.entity.js';

export type AssignmentNews = Pick<Assignment, 'id' | 'digestId' | 'authorId' | 'status' | 'dueAt'>;

/** Of assignments that were just offered, withdrawn or found overdue. */
export async function tellAuthors(ctx: Context, tx: Transaction, news: AssignmentNews[]): Promise<void> {
  if (news.length === 0) return;
  const digestIds = news.map(({ digestId }) => digestId);
  const digests = await findRows(tx, DigestEntity, digestIds);
  await notify(
    ctx,
    tx,
    news.map(({ id, authorId, status, dueAt }, index) => {
      const about = { userId: authorId, assignmentId: id, title: digests[index]?.title ?? '' };
      if (status === 'OFFERED') return { ...about, kind: 'ASSIGNED', note: `Due ${dueAt.toUTCString()}.` };
      return { ...about, kind: status === 'EXPIRED' ? 'ASSIGNMENT_EXPIRED' : 'ASSIGNMENT_WITHDRAWN' };
    }),
  );
}
