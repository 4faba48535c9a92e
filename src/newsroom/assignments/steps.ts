import { can, requirePermission, requireUserId } from '../../accounts/index.js';
import {
  findRows,
  notFound,
  Refusal,
  requireRow,
  type Context,
  type Queryable,
  type Transaction,
} from '../../platform/index.js';
import { DigestEntity } from '../digests/index.js';
import { notify, type News } from '../notices/index.js';
import {
  AssignmentEntity,
  assignmentsChanged,
  OPEN,
  stepOf,
  workloadChanged,
  type Assignment,
  type AssignmentStatus,
} from './assignment.entity.js';
import { deadlineFrom } from './settings.js';

/** SQL for the articles of assignment `s` that are with the moderators. Their author has done their part. */
export const HANDED_IN = `select link.article_id from assignment_articles link join articles a on a.id = link.article_id
  where link.assignment_id = s.id and a.status in ('SUBMITTED', 'SCHEDULED')`;

/** An author's answer to their own assignment. */
export async function answerAssignment(
  ctx: Context,
  id: string,
  status: 'ACCEPTED' | 'DECLINED' | 'COMPLETED',
): Promise<Assignment> {
  requirePermission(ctx.actor, 'write articles');
  return ctx.transaction(async (tx) => moveTo(tx, await lockOwn(ctx, tx, id), status, ctx.now()));
}

export async function withdrawAssignment(ctx: Context, id: string): Promise<Assignment> {
  requirePermission(ctx.actor, 'assign digests');
  return ctx.transaction(async (tx) => {
    const assignment = await requireRow(tx, AssignmentEntity, id, { lock: true });
    const withdrawn = await moveTo(tx, assignment, 'WITHDRAWN', ctx.now());
    await tellAuthors(ctx, tx, [withdrawn]);
    return withdrawn;
  });
}

/** Records that the caller writes this article for their assignment, which accepts it. */
export async function writeForAssignment(
  ctx: Context,
  tx: Transaction,
  id: string,
  articleId: string,
): Promise<void> {
  await moveTo(tx, await lockOwn(ctx, tx, id), 'ACCEPTED', ctx.now());
  await tx.query('insert into assignment_articles (article_id, assignment_id) values ($1, $2)', [
    articleId,
    id,
  ]);
}

export async function completeAssignmentOf(tx: Transaction, articleId: string, now: Date): Promise<void> {
  const assignment = await lockOpenAssignmentOf(tx, articleId);
  if (assignment) await moveTo(tx, assignment, 'COMPLETED', now);
  await tx.query('update finished_digests set awaited_article_id = null where awaited_article_id = $1', [
    articleId,
  ]);
}

/** Gives the author the usual time again, as the deadline may have passed while a moderator had the article. */
export async function extendAssignmentOf(tx: Queryable, articleId: string, now: Date): Promise<void> {
  const assignment = await lockOpenAssignmentOf(tx, articleId);
  const dueAt = await deadlineFrom(tx, now);
  if (assignment && assignment.dueAt < dueAt) {
    await tx.manager.update(AssignmentEntity, assignment.id, { dueAt });
  }
}

async function lockOpenAssignmentOf(tx: Queryable, articleId: string): Promise<Assignment | null> {
  const [link] = await tx.query<{ id: string }>(
    `select s.id from assignments s join assignment_articles link on link.assignment_id = s.id
     where link.article_id = $1 and s.status = any($2) for no key update of s`,
    [articleId, OPEN],
  );
  return link ? requireRow(tx, AssignmentEntity, link.id) : null;
}

async function lockOwn(ctx: Context, tx: Queryable, id: string): Promise<Assignment> {
  const userId = requireUserId(ctx.actor);
  const assignment = await requireRow(tx, AssignmentEntity, id, { lock: true });
  if (assignment.authorId === userId) return assignment;
  if (!can(ctx.actor, 'assign digests')) throw notFound('assignment', id);
  throw new Refusal('FORBIDDEN', "This is somebody else's assignment.");
}

async function moveTo(
  tx: Transaction,
  assignment: Assignment,
  status: AssignmentStatus,
  now: Date,
): Promise<Assignment> {
  if (!OPEN.includes(assignment.status)) {
    throw new Refusal('CONFLICT', `This assignment is already ${assignment.status.toLowerCase()}.`);
  }
  const changes = { status, closedAt: OPEN.includes(status) ? null : now };
  await tx.manager.update(AssignmentEntity, assignment.id, changes);
  if (changes.closedAt) await tx.emit(workloadChanged, {});
  const moved = { ...assignment, ...changes };
  if (status !== assignment.status) await tx.emit(assignmentsChanged, [stepOf(moved)]);
  return moved;
}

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

/** Of assignments that were just offered, withdrawn or found overdue. */
export async function tellAuthors(ctx: Context, tx: Transaction, assignments: Assignment[]): Promise<void> {
  const digestIds = assignments.map(({ digestId }) => digestId);
  const digests = await findRows(tx, DigestEntity, digestIds);
  const news = assignments.map(({ id, authorId, status, dueAt }, index): News => {
    const about = { userId: authorId, assignmentId: id, title: digests[index]?.title ?? '' };
    if (status === 'OFFERED') return { ...about, kind: 'ASSIGNED', note: `Due ${dueAt.toUTCString()}.` };
    return { ...about, kind: status === 'EXPIRED' ? 'ASSIGNMENT_EXPIRED' : 'ASSIGNMENT_WITHDRAWN' };
  });
  await notify(ctx, tx, news);
}
