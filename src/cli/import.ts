import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { constants, getPriority, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { AppContext } from '../app/background.js';
import { importFile, type ImportOptions, type ImportReport } from '../import-export/index.js';
import { messageOf, Refusal } from '../platform/index.js';
import { printable } from './printable.js';
import { withAuditedApp } from './with-app.js';

const MS_BETWEEN_PROGRESS_LINES = 2000;
const BULK_BYTES = 10_000_000;

/** A file is read more than once, so what comes through a pipe is put on disk first. */
export async function withRegularFile(name: string, use: (path: string) => Promise<void>): Promise<void> {
  const entry = name === '-' ? null : await stat(name);
  if (entry?.isDirectory()) throw new Refusal('BAD_USER_INPUT', 'This is a folder; name the files in it.');
  if (entry?.isFile()) return use(name);
  const folder = await mkdtemp(join(tmpdir(), 'gleaner-import-'));
  try {
    const path = join(folder, 'input');
    await pipeline(entry ? createReadStream(name) : process.stdin, createWriteStream(path));
    await use(path);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export function printProblems(
  name: string,
  { rows, rejected, problems, notices }: Pick<ImportReport, 'rows' | 'rejected' | 'problems' | 'notices'>,
): void {
  for (const notice of notices) console.error(printable(`${name}: ${notice}`));
  for (const { line, problem } of problems) console.error(printable(`${name}, line ${line}: ${problem}`));
  if (rejected > problems.length) {
    console.error(`${name}: ${rejected - problems.length} more rows were rejected.`);
  }
  if (rows > 0 && rejected === rows) process.exitCode = 1;
}

function print(name: string, report: ImportReport): void {
  const { stored, updated, unchanged, rejected } = report;
  printProblems(name, report);
  console.log(`${name}: ${stored} stored, ${updated} updated, ${unchanged} unchanged, ${rejected} rejected`);
}

async function importPath(
  ctx: AppContext,
  name: string,
  path: string,
  options: ImportOptions,
): Promise<void> {
  const { size } = await stat(path);
  // A server on this machine then gets the processor first. Threads that start later inherit it.
  // On the embedded database readers wait for the import's transactions, so slowing it would slow them.
  if (size > BULK_BYTES && ctx.config.databaseUrl) {
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  }
  let shownAt = 0;
  let soFar: ImportReport | undefined;
  function onProgress(report: ImportReport, bytesRead: number): void {
    soFar = report;
    if (Date.now() - shownAt < MS_BETWEEN_PROGRESS_LINES) return;
    shownAt = Date.now();
    const share = bytesRead > 0 ? ` (${Math.floor((100 * bytesRead) / size)}%)` : '';
    console.error(`${name}: ${report.rows} rows done${share}`);
  }
  try {
    soFar = await importFile(ctx, { name, open: () => createReadStream(path) }, options, { onProgress });
  } finally {
    if (soFar) print(name, soFar);
  }
}

/** A file that fails does not stop the ones after it. */
export async function importFiles(names: string[], options: ImportOptions): Promise<void> {
  await withAuditedApp('import', async ({ ctx }) => {
    for (const name of names) {
      await withRegularFile(name, (path) => importPath(ctx, name, path, options)).catch((error: unknown) => {
        console.error(`gleaner: ${name}: ${messageOf(error)}`);
        process.exitCode = 1;
      });
    }
  });
}
