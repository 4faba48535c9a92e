import type { Context, Queryable } from '../../platform/index.js';
import type { Vault } from '../../platform/vault.js';
import { readParts, rowsSchema, unreadable, type Rows } from './backup-file.js';
import {
  inScratchSchema,
  knownMigrations,
  makeTables,
  runMigrations,
  SCRATCH_SCHEMA,
  type Blueprint,
} from './blueprint.js';
import { listSequences, listTables, quoted, runAll } from './catalogue.js';
import type { RowCounts } from './make-backup.js';
import { addJobs } from './queued-jobs.js';
import { refillTables } from './refill-tables.js';
import { insertRows, requireColumns } from './table-rows.js';

export interface Backup {
  path: string;
  migrations: string[];
  /** Opens its secret rows. Null when no key at hand fits. */
  vault: Vault | null;
}

export interface Loaded {
  counts: RowCounts;
  warnings: string[];
}

/** Replaces the rows of the current schema, which is that of the backup's own release. */
export async function loadRows(
  tx: Queryable,
  blueprint: Blueprint,
  { path, vault }: Backup,
): Promise<Loaded> {
  const own = new Map(blueprint.tables.map((table) => [table.name, table]));
  // These also have the columns that the operator has added.
  const present = new Map((await listTables(tx)).map((table) => [table.name, table]));
  const counts: RowCounts = {};
  const leftOut = new Set<string>();

  async function insert(name: string, columns: string[], rows: Rows): Promise<number> {
    const [expected, table] = [own.get(name), present.get(name)];
    if (!expected || !table) {
      leftOut.add(`The table ${name} is not one of Gleaner's, and was left out.`);
      return 0;
    }
    requireColumns(expected, columns);
    for (const column of await insertRows(tx, table, columns, rows)) {
      leftOut.add(`The column ${name}.${column} is not one of Gleaner's, and its values were left out.`);
    }
    return rows.length;
  }

  const warnings = await refillTables(tx, blueprint, async () => {
    for await (const part of readParts(path)) {
      if (part.kind === 'jobs') await addJobs(tx, part.jobs);
      if (part.kind === 'sequences') await setSequences(tx, part.lastValues, blueprint);
      if (part.kind === 'rows') {
        counts[part.table] = (counts[part.table] ?? 0) + (await insert(part.table, part.columns, part.rows));
      }
      if (part.kind === 'secret rows' && vault) {
        const rows = vault.tryDecrypt(part.sealed);
        if (!rows) throw unreadable(path, 'its encrypted rows are damaged');
        await insert(part.table, part.columns, rowsSchema.parse(JSON.parse(rows)));
      }
    }
  });
  return { counts, warnings: [...leftOut, ...warnings] };
}

/** An older release's backup is loaded and migrated in the scratch schema, and copied from there. */
export async function loadBackup(
  ctx: Context,
  tx: Queryable,
  blueprint: Blueprint,
  backup: Backup,
): Promise<Loaded> {
  const pending = knownMigrations(ctx).filter((name) => !backup.migrations.includes(name));
  if (pending.length === 0) return loadRows(tx, blueprint, backup);

  const { loaded, sequences } = await inScratchSchema(tx, async () => {
    const loaded = await loadRows(tx, await makeTables(ctx, tx, backup.migrations), backup);
    await runMigrations(ctx, tx, pending);
    return { loaded, sequences: await listSequences(tx) };
  });
  const warnings = await refillTables(tx, blueprint, async () => {
    const copies = blueprint.tables.map(({ name, columns }) => {
      const list = columns.map((column) => quoted(column.name)).join();
      return `insert into ${quoted(name)} (${list}) overriding system value
        select ${list} from ${SCRATCH_SCHEMA}.${quoted(name)}`;
    });
    await runAll(tx, [...copies, `drop schema ${SCRATCH_SCHEMA} cascade`]);
    await setSequences(tx, Object.fromEntries(sequences.map(({ name, last }) => [name, last])), blueprint);
  });
  return { ...loaded, warnings: [...loaded.warnings, ...warnings] };
}

async function setSequences(
  tx: Queryable,
  lastValues: Record<string, string | null>,
  { sequences }: Blueprint,
): Promise<void> {
  await tx.query(
    'select setval(quote_ident(key), value::bigint) from json_each_text($1) where key = any($2)',
    [JSON.stringify(lastValues), sequences],
  );
}
