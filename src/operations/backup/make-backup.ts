import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { requirePermission } from '../../accounts/index.js';
import { Refusal, type Context, type Queryable } from '../../platform/index.js';
import { FORMAT, FORMAT_VERSION, writeLines, type Header, type Part } from './backup-file.js';
import {
  listMigrations,
  listSequences,
  listTables,
  lockTables,
  prepareSession,
  type Table,
} from './catalogue.js';
import { Draft } from './draft.js';
import { readJobs } from './queued-jobs.js';
import { keyFileOf, LOCAL_ROWS, SECRET_ROWS, sealKeys, type Seal } from './secrets.js';
import { readRows } from './table-rows.js';

/** How many rows each table has. */
export type RowCounts = Record<string, number>;

/** Writes one moment of the whole database to `path`, and the key to its secrets beside it. */
export async function makeBackup(ctx: Context, path: string): Promise<RowCounts> {
  requirePermission(ctx.actor, 'back up and restore');
  const seal = await sealKeys(ctx);
  const drafts: Draft[] = [];
  try {
    const backup = new Draft(path);
    drafts.push(backup);
    const keyFile = new Draft(keyFileOf(path));
    drafts.unshift(keyFile);
    await writeFile(keyFile.path, `${seal.key}\n`, { flush: true });
    const counts = await writeSnapshot(ctx, seal, backup.path);
    for (const draft of drafts) draft.publish();
    return counts;
  } catch (error) {
    for (const draft of drafts) draft.discard();
    if (ctx.stopping.aborted) throw new Refusal('CONFLICT', 'The backup was interrupted, and wrote nothing.');
    if (!isFileError(error)) throw error;
    // What follows the comma names the draft, which is gone.
    throw new Refusal('CONFLICT', `Cannot write ${path}: ${error.message.split(',')[0]}.`);
  }
}

function isFileError(error: unknown): error is Error {
  const { path, code = '' } = error as NodeJS.ErrnoException;
  return path !== undefined || ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code);
}

async function writeSnapshot(ctx: Context, seal: Seal, path: string): Promise<RowCounts> {
  const tables = await listTables(ctx.db);
  return ctx.db.transaction(async (tx) => {
    await tx.query('set transaction isolation level repeatable read, read only');
    await prepareSession(tx);
    // Before the first read takes the snapshot: a table that is truncated later would look empty in it.
    await lockTables(tx, tables, 'access share');
    const counts: RowCounts = {};
    // An aborted stream still opens its file, and with 'w' would bring a discarded draft back.
    const file = createWriteStream(path, { flags: 'r+', flush: true, signal: ctx.stopping });
    await writeLines(readEverything(ctx, tx, seal, counts), file);
    return counts;
  });
}

async function* readEverything(
  ctx: Context,
  tx: Queryable,
  seal: Seal,
  counts: RowCounts,
): AsyncGenerator<Header | Part> {
  yield {
    format: FORMAT,
    version: FORMAT_VERSION,
    createdAt: ctx.now().toISOString(),
    migrations: await listMigrations(tx),
    ...seal.headerFields,
  };
  const tables = await listTables(tx);
  for await (const jobs of readJobs(tx)) yield { kind: 'jobs', jobs };
  // Or the planner would scan a whole table for each batch that is fetched by place.
  await tx.query('set local enable_seqscan = off');
  for (const table of tables) yield* readTable(tx, table, seal, counts);

  const used = (await listSequences(tx)).flatMap(({ name, last }) => (last ? [[name, last] as const] : []));
  yield { kind: 'sequences', lastValues: Object.fromEntries(used) };
}

async function* readTable(tx: Queryable, table: Table, seal: Seal, counts: RowCounts): AsyncGenerator<Part> {
  const names = { table: table.name, columns: table.columns.map(({ name }) => name) };
  const isSecret = SECRET_ROWS[table.name];
  const isOrdinary = `(${isSecret ?? false} or ${LOCAL_ROWS[table.name] ?? false}) is not true`;
  for await (const rows of readRows(tx, table, isOrdinary)) {
    counts[table.name] = (counts[table.name] ?? 0) + rows.length;
    yield { kind: 'rows', ...names, rows };
  }
  if (!isSecret) return;
  for await (const rows of readRows(tx, table, isSecret)) {
    yield { kind: 'secret rows', ...names, sealed: seal.vault.encrypt(JSON.stringify(rows)) };
  }
}
