// Long work that a client starts and then watches. The job that does it is queued in the same transaction.
import { EntitySchema } from 'typeorm';
import type { Context } from './context.js';
import { idColumn, referenceTo } from './database/columns.js';
import type { Queryable } from './database/database.js';
import { outageOf } from './database/outages.js';
import { Refusal } from './refusal.js';

export type TaskStatus = 'QUEUED' | 'RUNNING' | 'DONE' | 'FAILED';

export interface Task<State = unknown> {
  id: string;
  /** What is being done, such as `IMPORT`. */
  kind: string;
  status: TaskStatus;
  /** In the kind's own unit, such as articles or bytes. */
  done: number;
  total: number | null;
  error: string | null;
  /** Shown to clients. */
  result: unknown;
  /** What the work needs in order to begin, or to go on after a restart. Never shown. */
  state: State;
  startedById: string | null;
  createdAt: Date;
  finishedAt: Date | null;
}

/** What is left out stays as it was. */
export type TaskProgress<State> = Partial<Pick<Task<State>, 'done' | 'total' | 'state' | 'result'>>;

const KEPT_DAYS = 30;

export const TaskEntity = new EntitySchema<Task>({
  name: 'Task',
  tableName: 'tasks',
  columns: {
    id: idColumn,
    kind: { type: 'text' },
    status: { type: 'text' },
    done: { type: 'double precision' },
    total: { type: 'double precision', nullable: true },
    error: { type: 'text', nullable: true },
    result: { type: 'jsonb', nullable: true },
    state: { type: 'jsonb', nullable: true },
    startedById: referenceTo('User', 'SET NULL'),
    createdAt: { type: 'timestamptz' },
    finishedAt: { type: 'timestamptz', nullable: true },
  },
});

export function createTask(
  ctx: Context,
  tx: Queryable,
  { kind, total = null, state = null }: { kind: string; total?: number | null; state?: unknown },
): Promise<Task> {
  const outcome = { error: null, result: null, finishedAt: null };
  const start = { startedById: ctx.actor.userId, createdAt: ctx.now() };
  return tx.manager.save(TaskEntity, { kind, status: 'QUEUED', done: 0, total, state, ...outcome, ...start });
}

export async function saveProgress<State>(
  db: Queryable,
  taskId: string,
  { done, total, state, result }: TaskProgress<State>,
): Promise<void> {
  await db.prepared(
    `update tasks set status = 'RUNNING', done = coalesce($2, done), total = coalesce($3, total),
       state = coalesce($4, state), result = coalesce($5, result)
     where id = $1 and finished_at is null`,
    [taskId, done, total, JSON.stringify(state), JSON.stringify(result)],
  );
}

export async function finishTask(
  ctx: Context,
  db: Queryable,
  taskId: string,
  result: unknown,
): Promise<void> {
  await db.query(
    `update tasks set status = 'DONE', done = coalesce(total, done), result = coalesce($2, result), finished_at = $3
     where id = $1 and finished_at is null`,
    [taskId, JSON.stringify(result), ctx.now()],
  );
}

/**
 * The body of a task's job. What `work` returns is the result, and what it throws fails the task. If the server
 * stops meanwhile (call `ctx.stopping.throwIfAborted()` between steps) or the database fails, the job runs again
 * with the saved state.
 */
export async function runTask<State>(
  ctx: Context,
  taskId: string,
  work: (task: Task<State>) => Promise<unknown>,
): Promise<void> {
  await ctx.db.query(`update tasks set status = 'RUNNING' where id = $1 and finished_at is null`, [taskId]);
  const task = await ctx.db.manager.findOneBy(TaskEntity, { id: taskId, status: 'RUNNING' });
  if (!task) return;
  try {
    await finishTask(ctx, ctx.db, taskId, await work(task as Task<State>));
  } catch (err) {
    if (ctx.stopping.aborted || outageOf(err)) throw err;
    if (!(err instanceof Refusal)) ctx.log.error({ err, taskId }, 'A task failed.');
    await ctx.db.query(
      `update tasks set status = 'FAILED', error = $2, finished_at = $3 where id = $1 and finished_at is null`,
      [taskId, err instanceof Refusal ? err.message : 'An internal error; the log has its cause.', ctx.now()],
    );
  }
}

export async function forgetOldTasks(ctx: Context): Promise<void> {
  await ctx.db.query('delete from tasks where finished_at < $1::timestamptz - make_interval(days => $2)', [
    ctx.now(),
    KEPT_DAYS,
  ]);
}
