import { z } from 'zod';
import { rebuildSearchIndex, runSearchRebuild } from '../audience/search/index.js';
import { checkInput, requireRow, TaskEntity } from '../platform/index.js';
import { withAuditedApp } from './with-app.js';

const day = z.iso.date('must be a date such as 2026-01-31').optional();

export async function reindex(options: unknown): Promise<void> {
  const { from, to } = checkInput(z.object({ from: day, to: day }), options);
  const range = {
    from: from ? new Date(`${from}T00:00:00Z`) : null,
    to: to ? new Date(`${to}T23:59:59.999Z`) : null,
  };
  await withAuditedApp('reindex', async ({ ctx }) => {
    const { id: taskId } = await rebuildSearchIndex(ctx, range, { runsHere: true });
    await runSearchRebuild(ctx, { taskId }, (done, total) => console.error(`${done} of ${total}`));
    const { done, error } = await requireRow(ctx.db, TaskEntity, taskId);
    if (error) throw new Error(error);
    console.log(`${done} indexed again`);
  });
}
