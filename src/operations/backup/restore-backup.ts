import { requirePermission } from '../../accounts/index.js';
import { sqlState } from '../../platform/database/errors.js';
import { migrateWithin } from '../../platform/database/migrate.js';
import {
  messageOf,
  Refusal,
  takeLock,
  throwIfOutage,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { announceRestore } from '../follow-restores.js';
import { fromNewerRelease, readHeader, readParts, rowsSchema, unreadable } from './backup-file.js';
import { listTables, lockTables, prepareSession } from './catalogue.js';
import type { RowCounts } from './make-backup.js';
import { addJobs, deleteJobs } from './queued-jobs.js';
import {
  makeTables,
  migrationsByName,
  openForLoading,
  readBlueprint,
  runAll,
  type MadeTables,
} from './rebuild-tables.js';
import { keepOwnSecrets, openKeys, type OpenedKeys } from './secrets.js';
import { tablesWithContent } from './stored-content.js';
import { insertRows } from './table-rows.js';

export interface RestoreOptions {
  force?: boolean;
  /** By default, the one beside the backup. */
  keyFile?: string;
}

export interface Restored {
  createdAt: string;
  counts: RowCounts;
  warnings: string[];
}

/** Replaces everything with the backup and migrates it, in one transaction. */
export async function restoreBackup(ctx: Context, path: string, options: RestoreOptions): Promise<Restored> {
  requirePermission(ctx.actor, 'back up and restore');
  const header = await readHeader(path);
  const known = migrationsByName(ctx);
  if (!header.migrations.every((name) => known.has(name))) throw fromNewerRelease(path);
  const keys = openKeys(ctx, header, path, options.keyFile);

  async function replaceEverything(tx: Queryable): Promise<Restored> {
    await prepareSession(tx);
    await takeLock(tx, 'migrations');
    const { seededRows, dropStatements } = await readBlueprint(ctx, tx);
    await lockTables(tx, await listTables(tx), 'access exclusive');
    if (!options.force) refuseToReplace(await tablesWithContent(tx, seededRows));
    const putSecretsBack = await keepOwnSecrets(ctx, tx, keys);
    await runAll(tx, dropStatements);
    await deleteJobs(tx);
    const made = await makeTables(ctx, tx, header.migrations);
    const { counts, warnings } = await load(tx, made, path, keys);
    await putSecretsBack();
    await migrateWithin(ctx.db, tx);
    await announceRestore(tx);
    return { createdAt: header.createdAt, counts, warnings: [...keys.warnings, ...warnings] };
  }

  return ctx.db.transaction(replaceEverything).catch((error: unknown) => {
    throwIfOutage(error);
    // Rows are loaded before the file's checksum is reached, so damage may first show as the database's complaint.
    if (!sqlState(error)) throw error;
    throw new Refusal('CONFLICT', `${path} cannot be restored (${messageOf(error)}). Nothing was changed.`);
  });
}

function refuseToReplace(tables: string[]): void {
  if (tables.length === 0) return;
  const named = tables.slice(0, 5).join(', ') + (tables.length > 5 ? ' and more' : '');
  throw new Refusal('CONFLICT', `The database has stored content (${named}). Add --force to replace it all.`);
}

async function load(
  tx: Queryable,
  { tables, sequences }: MadeTables,
  path: string,
  { vault }: OpenedKeys,
): Promise<Omit<Restored, 'createdAt'>> {
  const byName = new Map(tables.map((table) => [table.name, table]));
  const finishLoading = await openForLoading(tx, [...byName.keys()]);
  const counts: RowCounts = {};
  const warnings = new Set<string>();

  for await (const part of readParts(path)) {
    if (part.kind === 'jobs') await addJobs(tx, part.jobs);
    if (part.kind === 'sequences') await setSequences(tx, part.lastValues, sequences);
    if (!('table' in part)) continue;
    const table = byName.get(part.table);
    if (!table) {
      warnings.add(`The table ${part.table} is not one of Gleaner's, and was left out.`);
    } else if (part.kind === 'rows') {
      await insertRows(tx, table, part.columns, part.rows);
      counts[table.name] = (counts[table.name] ?? 0) + part.rows.length;
    } else if (vault) {
      const rows = vault.tryDecrypt(part.sealed);
      if (!rows) throw unreadable(path, 'its encrypted rows are damaged');
      await insertRows(tx, table, part.columns, rowsSchema.parse(JSON.parse(rows)));
    }
  }
  await finishLoading();
  return { counts, warnings: [...warnings] };
}

async function setSequences(tx: Queryable, lastValues: Record<string, string>, own: string[]): Promise<void> {
  await tx.query(
    'select setval(quote_ident(key), value::bigint) from json_each_text($1) where key = any($2)',
    [JSON.stringify(lastValues), own],
  );
}
