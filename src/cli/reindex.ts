import { rebuildSearchIndex } from '../pipeline/index.js';
import { checkInput } from '../platform/index.js';
import { dayRangeSchema } from './options.js';
import { runToEnd } from './task-progress.js';
import { withAuditedApp } from './with-app.js';

export async function reindex(options: unknown): Promise<void> {
  const range = checkInput(dayRangeSchema, options);
  await withAuditedApp('reindex', async ({ ctx }) => {
    await runToEnd(ctx, await rebuildSearchIndex(ctx, range), 'indexed again');
  });
}
