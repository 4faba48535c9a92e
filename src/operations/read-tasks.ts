import {
  isId,
  pageOfRows,
  TaskEntity,
  type Actor,
  type Context,
  type Page,
  type PageRequest,
  type Task,
} from '../platform/index.js';
import { can, requireUserId } from '../accounts/index.js';

function watchedBy(actor: Actor): { startedById?: string } {
  return can(actor, 'watch all tasks') ? {} : { startedById: requireUserId(actor) };
}

export async function findTask(ctx: Context, id: string): Promise<Task | null> {
  const watched = watchedBy(ctx.actor);
  return isId(id) ? ctx.db.manager.findOneBy(TaskEntity, { ...watched, id }) : null;
}

export function listTasks(
  ctx: Context,
  request: PageRequest & { kind?: string | null },
): Promise<Page<Task>> {
  const ofKind = request.kind ? { kind: request.kind } : {};
  return pageOfRows(ctx.db, TaskEntity, { ...watchedBy(ctx.actor), ...ofKind }, request);
}
