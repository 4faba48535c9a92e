import { awaitPass } from '../pipeline/index.js';
import { requireRow, TaskEntity, type Context, type Task } from '../platform/index.js';

/** Carries the task's pass through, and prints how many articles it has covered. */
export async function runToEnd(ctx: Context, { id, total }: Task, whatWasDone: string): Promise<void> {
  await awaitPass(ctx, id, { onProgress: (done) => console.error(`${done} of ${total}`) });
  const { done, error } = await requireRow(ctx.db, TaskEntity, id);
  if (error) throw new Error(error);
  console.log(`${done} ${whatWasDone}`);
}
