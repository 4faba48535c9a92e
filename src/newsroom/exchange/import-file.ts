import { requirePermission } from '../../accounts/index.js';
import { articlesChanged } from '../../articles/index.js';
import type { Context } from '../../platform/index.js';
import { readFile, type FileRow, type ImportFile } from '../../sources/files/index.js';
import { emptyReport, reject, type ImportReport } from './import-report.js';
import { storeRows } from './store-rows.js';

const BATCH_ROWS = 400;
const BATCH_CHARACTERS = 4_000_000;
const BATCHES_IN_FLIGHT = 3;

export interface ImportOptions {
  isPublic: boolean;
  /** Called, in file order, each time that a batch is stored and analysed. */
  onProgress?(report: ImportReport): Promise<void> | void;
}

async function* inBatches(rows: AsyncIterable<FileRow>): AsyncGenerator<FileRow[]> {
  let batch: FileRow[] = [];
  let characters = 0;
  for await (const row of rows) {
    batch.push(row);
    if ('publication' in row) characters += (row.publication.html ?? row.publication.text ?? '').length;
    if (batch.length < BATCH_ROWS && characters < BATCH_CHARACTERS) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}

/** Returns when the rows are stored and analysed. Storing runs a few batches ahead; both keep the file's order. */
export async function importFile(
  ctx: Context,
  file: ImportFile,
  options: ImportOptions,
): Promise<ImportReport> {
  requirePermission(ctx.actor, 'import articles');
  const report = emptyReport();
  const inFlight: Promise<void>[] = [];

  async function analyse(articleIds: string[], soFar: ImportReport, previous?: Promise<void>): Promise<void> {
    await previous;
    if (articleIds.length > 0) await ctx.runJobsNow(articlesChanged, { articleIds });
    await options.onProgress?.(soFar);
  }

  try {
    for await (const batch of inBatches(readFile(file))) {
      ctx.stopping.throwIfAborted();
      report.rows += batch.length;
      for (const row of batch) if ('problem' in row) reject(report, row);
      const articles = batch.filter((row) => 'publication' in row);
      const changedIds = await storeRows(ctx, articles, options.isPublic, report);
      report.problems.sort((one, other) => one.line - other.line);

      const analysis = analyse(changedIds, structuredClone(report), inFlight.at(-1));
      // A failure is thrown where this batch, or one after it, is awaited.
      analysis.catch(() => {});
      if (inFlight.push(analysis) >= BATCHES_IN_FLIGHT) await inFlight.shift();
    }
  } finally {
    await inFlight.at(-1);
  }
  return report;
}
