import {
  audited,
  checkCredentials,
  keyFileOf,
  makeBackup,
  restoreBackup,
  type RestoreOptions,
  type RowCounts,
} from '../operations/index.js';
import { withApp, withAuditedApp } from './with-app.js';

export async function backup(path: string): Promise<void> {
  const counts = await withAuditedApp('backup', async ({ ctx }) => {
    // Left to itself, a signal would end the process before the unfinished file is removed.
    const interruption = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());
    const { fault } = await checkCredentials(ctx);
    if (fault) console.error(`Warning: ${keyFileOf(path)} will not unlock every credential. ${fault}`);
    return makeBackup({ ...ctx, stopping: interruption.signal }, path);
  });
  console.log(`Backed up ${describe(counts)} to ${path}.`);
  console.error(
    `${keyFileOf(path)} unlocks its credentials. Keep it too, where the backup's readers cannot see it.`,
  );
}

export async function restore(path: string, options: RestoreOptions): Promise<void> {
  await withApp(async ({ ctx }) => {
    const { counts, createdAt, warnings } = await restoreBackup(ctx, path, options);
    // Afterwards, because the log itself has been replaced.
    await audited(ctx, { channel: 'CLI', action: 'restore', details: { createdAt } }, () =>
      Promise.resolve(),
    );
    console.log(`Restored ${describe(counts)} as of ${createdAt}.`);
    for (const warning of warnings) console.error(`Warning: ${warning}`);
  });
}

function describe(counts: RowCounts): string {
  const rows = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const { articles = 0, sources = 0, users = 0, media = 0 } = counts;
  return `${rows} rows (articles: ${articles}, sources: ${sources}, users: ${users}, images: ${media})`;
}
