import { In } from 'typeorm';
import { can, requirePermission, requireUserId } from '../../accounts/index.js';
import {
  findRows,
  groupedBy,
  inOrderOf,
  isId,
  pageOfRows,
  Refusal,
  withoutNulls,
  type Actor,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import { AssignmentEntity, HOLDING, type Assignment, type AssignmentStatus } from './assignment.entity.js';

/** Whether the caller may see this author's assignments and load. */
export function maySeeWorkOf(actor: Actor, authorId: string | null): boolean {
  return can(actor, actor.userId !== null && actor.userId === authorId ? 'write articles' : 'assign digests');
}

export function listAssignments(
  ctx: Context,
  request: PageRequest & { status?: AssignmentStatus | null; authorId?: string | null },
): Promise<Page<Assignment>> {
  requirePermission(ctx.actor, 'read digests');
  const authorId = can(ctx.actor, 'assign digests') ? request.authorId : requireUserId(ctx.actor);
  if (authorId != null && !isId(authorId)) throw new Refusal('BAD_USER_INPUT', 'authorId must be an id.');
  return pageOfRows(ctx.db, AssignmentEntity, withoutNulls({ authorId, status: request.status }), request);
}

export async function findAssignments(ctx: Context, ids: readonly string[]): Promise<(Assignment | null)[]> {
  requirePermission(ctx.actor, 'read digests');
  return (await findRows(ctx.db, AssignmentEntity, ids)).map((assignment) => ifVisible(ctx, assignment));
}

export async function assignmentsOfDigests(
  ctx: Context,
  digestIds: readonly string[],
): Promise<(Assignment | null)[]> {
  const rows = await ctx.db.manager.findBy(AssignmentEntity, {
    digestId: In(digestIds),
    status: In(HOLDING),
  });
  return groupedBy(digestIds, rows, (row) => row.digestId).map(([assignment]) => ifVisible(ctx, assignment));
}

export async function assignmentsOfArticles(
  ctx: Context,
  articleIds: readonly string[],
): Promise<(Assignment | null)[]> {
  if (!can(ctx.actor, 'read digests')) return articleIds.map(() => null);
  const links = await ctx.db.query<{ id: string; assignmentId: string }>(
    'select article_id as id, assignment_id as "assignmentId" from assignment_articles where article_id = any($1)',
    [articleIds],
  );
  const ids = inOrderOf(articleIds, links).map((link) => link?.assignmentId ?? '');
  return findAssignments(ctx, ids);
}

function ifVisible(ctx: Context, assignment?: Assignment | null): Assignment | null {
  return assignment && maySeeWorkOf(ctx.actor, assignment.authorId) ? assignment : null;
}
