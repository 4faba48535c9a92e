import { partition } from 'es-toolkit/array';
import { z } from 'zod';
import { requirePermission } from '../accounts/index.js';
import { checkInput, Refusal, type Context } from '../platform/index.js';
import { DATE_ORDERS, readFile, type FileRow, type ImportFile } from '../sources/files/index.js';
import { SourceError } from '../sources/index.js';
import { toSingleLine } from '../text/html/characters.js';
import type { GatheringServices } from '../intake/index.js';
import { newTurns, runPipeline, settleCategories } from '../pipeline/index.js';
import { asTold, countWithheld, emptyReport, reject, type ImportReport } from './import-report.js';
import { storeRows } from './store-rows.js';
import { storeListedFeed } from './store-listed-feeds.js';

const BATCH_ROWS = 400;
const BATCH_CHARACTERS = 4_000_000;

export const importOptions = z.object({
  public: z.boolean().nullish(),
  dateOrder: z.string().toUpperCase().pipe(z.enum(DATE_ORDERS)).nullish(),
  encoding: z
    .string()
    .regex(/^[\w.:-]{1,40}$/, 'must be a name such as windows-1251')
    .nullish(),
});

export type ImportOptions = z.input<typeof importOptions>;
export type ImportContext = Context & GatheringServices;

export interface ImportWatcher {
  /** The last report of an interrupted import of this file. Its rows are passed over. */
  resumeFrom?: ImportReport | null;
  /** Called, in file order, each time that a batch is stored and analysed. */
  onProgress?(report: ImportReport, bytesRead: number): Promise<void> | void;
}

/** What was read before a failure is handed on first. */
async function* inBatches(rows: AsyncIterable<FileRow>, skipped: number): AsyncGenerator<FileRow[]> {
  let batch: FileRow[] = [];
  let [count, characters] = [0, 0];
  try {
    for await (const row of rows) {
      if (++count <= skipped) continue;
      batch.push(row);
      if ('publication' in row) characters += (row.publication.html ?? row.publication.text ?? '').length;
      if (batch.length < BATCH_ROWS && characters < BATCH_CHARACTERS) continue;
      yield batch;
      [batch, characters] = [[], 0];
    }
  } catch (error) {
    if (batch.length > 0) yield batch;
    throw error instanceof SourceError ? new Refusal('BAD_USER_INPUT', error.message) : error;
  }
  if (batch.length > 0) yield batch;
}

async function store(
  ctx: ImportContext,
  batch: FileRow[],
  isPublic: boolean,
  report: ImportReport,
): Promise<string[]> {
  report.rows += batch.length;
  for (const row of batch) {
    if ('problem' in row) reject(report, row);
    if ('feed' in row) await storeListedFeed(ctx, row, isPublic && !row.restriction, report);
  }
  const articles = batch.filter((row) => 'publication' in row);
  const [withheld, others] = partition(articles, (row) => isPublic && row.restriction !== undefined);
  const changedIds = [
    ...(await storeRows(ctx, others, isPublic, report)),
    ...(await storeRows(ctx, withheld, false, report)),
  ];
  if (isPublic) countWithheld(report, batch);
  report.problems.sort((one, other) => one.line - other.line);
  return changedIds;
}

/** Returns when the rows are stored and analysed. One batch is stored while the one before is in the pipeline. */
export async function importFile(
  ctx: ImportContext,
  file: ImportFile,
  given: ImportOptions,
  { resumeFrom, onProgress }: ImportWatcher = {},
): Promise<ImportReport> {
  requirePermission(ctx.actor, 'import articles');
  const options = checkInput(importOptions, given);
  const report: ImportReport = { ...emptyReport(), ...resumeFrom, notices: [] };
  let bytesRead = 0;
  const rows = readFile(file, {
    ...options,
    onNotice: (notice) => report.notices.push(toSingleLine(notice)),
    onPosition: (bytes) => (bytesRead = bytes),
  });
  // The rows that are passed over may have had some.
  let hasLabels = Boolean(resumeFrom);
  const turns = newTurns();
  let analysing: Promise<void> | undefined;

  // A batch is claimed as soon as it is stored, or a server would analyse it at its readers' cost, and out of order.
  async function analyse(articleIds: string[], previous: Promise<void> | undefined): Promise<void> {
    const progress = [asTold(report), bytesRead] as const;
    await runPipeline(ctx, articleIds, turns);
    await previous;
    await onProgress?.(...progress);
  }

  try {
    for await (const batch of inBatches(rows, report.rows)) {
      ctx.stopping.throwIfAborted();
      hasLabels ||= batch.some((row) => 'publication' in row && row.categories);
      const articleIds = await store(ctx, batch, options.public ?? false, report);
      const previous = analysing;
      analysing = analyse(articleIds, previous);
      // A failure is thrown where it is awaited.
      analysing.catch(() => {});
      await previous;
    }
  } finally {
    await analysing;
  }
  if (hasLabels) await settleCategories(ctx, report.rows);
  return asTold(report);
}

export function importContent(
  ctx: ImportContext,
  { content, ...options }: ImportOptions & { content: string },
): Promise<ImportReport> {
  return importFile(ctx, { name: '', open: () => [Buffer.from(content)] }, { ...options, encoding: 'utf-8' });
}
