import { rebuildSearchIndex, runSearchRebuild } from '../pipeline/index.js';
import { checkInput } from '../platform/index.js';
import { dayRangeSchema } from './options.js';
import { printOutcome, printProgress } from './task-progress.js';
import { withAuditedApp } from './with-app.js';

export async function reindex(options: unknown): Promise<void> {
  const range = checkInput(dayRangeSchema, options);
  await withAuditedApp('reindex', async ({ ctx }) => {
    const { id: taskId } = await rebuildSearchIndex(ctx, range, { runsHere: true });
    await runSearchRebuild(ctx, { taskId }, printProgress);
    await printOutcome(ctx, taskId, 'indexed again');
  });
}
