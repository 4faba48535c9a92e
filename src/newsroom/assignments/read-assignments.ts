import { In } from 'typeorm';
import { can, requirePermission, requireUserId } from '../../accounts/index.js';
import {
  findRows,
  groupedBy,
  isId,
  pageOfRows,
  Refusal,
  type Actor,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import { AssignmentEntity, HOLDING, type Assignment, type AssignmentStatus } from './assignment.entity.js';

/** Whether the caller may see this author's assignments and load. */
export function oversees(actor: Actor, authorId: string | null): boolean {
  return can(actor, actor.userId !== null && actor.userId === authorId ? 'write articles' : 'assign digests');
}

export function listAssignments(
  ctx: Context,
  {
    status,
    authorId,
    ...request
  }: PageRequest & { status?: AssignmentStatus | null; authorId?: string | null },
): Promise<Page<Assignment>> {
  requirePermission(ctx.actor, 'read digests');
  const ownerId = can(ctx.actor, 'assign digests') ? authorId : requireUserId(ctx.actor);
  if (ownerId != null && !isId(ownerId)) throw new Refusal('BAD_USER_INPUT', 'authorId must be an id.');
  const whose = ownerId ? { authorId: ownerId } : {};
  return pageOfRows(ctx.db, AssignmentEntity, status ? { ...whose, status } : whose, request);
}

export async function findAssignments(ctx: Context, ids: readonly string[]): Promise<(Assignment | null)[]> {
  requirePermission(ctx.actor, 'read digests');
  return (await findRows(ctx.db, AssignmentEntity, ids)).map((assignment) => ifOverseen(ctx, assignment));
}

export async function assignmentsOfDigests(
  ctx: Context,
  digestIds: readonly string[],
): Promise<(Assignment | null)[]> {
  const rows = await ctx.db.manager.findBy(AssignmentEntity, {
    digestId: In(digestIds),
    status: In(HOLDING),
  });
  return groupedBy(digestIds, rows, (row) => row.digestId).map(([assignment]) => ifOverseen(ctx, assignment));
}

export async function assignmentsOfArticles(
  ctx: Context,
  articleIds: readonly string[],
): Promise<(Assignment | null)[]> {
  if (!can(ctx.actor, 'read digests')) return articleIds.map(() => null);
  const links = await ctx.db.query<{ article_id: string; assignment_id: string }>(
    'select article_id, assignment_id from assignment_articles where article_id = any($1)',
    [articleIds],
  );
  const assignmentIds = new Map(links.map((link) => [link.article_id, link.assignment_id]));
  return findAssignments(
    ctx,
    articleIds.map((id) => assignmentIds.get(id) ?? ''),
  );
}

function ifOverseen(ctx: Context, assignment?: Assignment | null): Assignment | null {
  return assignment && oversees(ctx.actor, assignment.authorId) ? assignment : null;
}
