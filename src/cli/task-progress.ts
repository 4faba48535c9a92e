import { requireRow, TaskEntity, type Context } from '../platform/index.js';

export function printProgress(done: number, total: number | null): void {
  console.error(`${done} of ${total}`);
}

/** Prints how many articles a finished task has covered, or fails with its error. */
export async function printOutcome(ctx: Context, taskId: string, whatWasDone: string): Promise<void> {
  const { done, error } = await requireRow(ctx.db, TaskEntity, taskId);
  if (error) throw new Error(error);
  console.log(`${done} ${whatWasDone}`);
}
