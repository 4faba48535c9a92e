// PostgreSQL's own files. Paths are relative to the database folder, the host's working directory.
import { existsSync } from 'node:fs';
import { open, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';

export const CLUSTER = 'cluster';

// While this file exists, the cluster is incomplete and has never held data.
const UNFINISHED = 'unfinished';
const PARALLEL_FLUSHES = 16;

/** Runs `start`, which creates the cluster if there is none, so that creation is all or nothing. */
export async function startOnWholeCluster<T>(start: () => Promise<T>): Promise<T> {
  if (existsSync(CLUSTER) && !existsSync(UNFINISHED)) {
    // PGlite would write an empty database over the remaining files.
    if (!existsSync(join(CLUSTER, 'PG_VERSION'))) {
      throw new Error(`${CLUSTER}/PG_VERSION is missing. Restore the folder from a backup.`);
    }
    return start();
  }

  await writeFile(UNFINISHED, '');
  await flush('.');
  await rm(CLUSTER, { recursive: true, force: true });
  const started = await start();
  const files = await readdir(CLUSTER, { recursive: true });
  await pLimit(PARALLEL_FLUSHES).map(['.', ...files], (file) => flush(join(CLUSTER, file)));
  await rm(UNFINISHED);
  await flush('.');
  // Creation leaves hundreds of megabytes of garbage, which an idle host would never collect.
  globalThis.gc?.();
  return started;
}

async function flush(path: string): Promise<void> {
  // Windows flushes neither folders nor files that are open for reading.
  if (process.platform === 'win32') return;
  const file = await open(path, 'r');
  await file.sync().finally(() => file.close());
}
