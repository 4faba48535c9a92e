import { requirePermission } from '../../accounts/index.js';
import {
  messageOf,
  Refusal,
  sqlState,
  takeLock,
  throwIfOutage,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { fromNewerRelease, readHeader } from './backup-file.js';
import { knownMigrations, readBlueprint } from './blueprint.js';
import { lockTables, prepareSession } from './catalogue.js';
import { loadBackup, type Loaded } from './load-backup.js';
import { stayAlone, waitUntilAlone } from './other-processes.js';
import { deleteJobs } from './queued-jobs.js';
import { requireWholeTables } from './refill-tables.js';
import { keepOwnSecrets, openKeys } from './secrets.js';
import { tablesWithContent } from './stored-content.js';

export interface RestoreOptions {
  force?: boolean;
  /** By default, the one beside the backup. */
  keyFile?: string;
}

export interface Restored extends Loaded {
  createdAt: string;
}

/** Replaces all of Gleaner's rows with the backup's, migrated, in one transaction. */
export async function restoreBackup(ctx: Context, path: string, options: RestoreOptions): Promise<Restored> {
  requirePermission(ctx.actor, 'back up and restore');
  const header = await readHeader(path);
  const known = knownMigrations(ctx);
  if (!header.migrations.every((name) => known.includes(name))) throw fromNewerRelease(path);
  const keys = openKeys(ctx, header, path, options.keyFile);
  await waitUntilAlone(ctx.db);

  async function replaceEverything(tx: Queryable): Promise<Restored> {
    await prepareSession(tx);
    await takeLock(tx, 'migrations');
    await stayAlone(tx);
    const blueprint = await readBlueprint(ctx, tx);
    await requireWholeTables(tx, blueprint);
    await lockTables(tx, blueprint.tables, 'access exclusive');
    if (!options.force) refuseToReplace(await tablesWithContent(tx, blueprint.seededRows));
    const putSecretsBack = await keepOwnSecrets(ctx, tx, keys);
    await deleteJobs(tx);
    const backup = { path, migrations: header.migrations, vault: keys.vault };
    const { counts, warnings } = await loadBackup(ctx, tx, blueprint, backup);
    await putSecretsBack();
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
