import { requirePermission } from '../../accounts/index.js';
import { Refusal, type Context } from '../../platform/index.js';
import {
  readGazetteerFile,
  type BadRow,
  type GazetteerRow,
  type ImportFile,
} from '../../sources/files/index.js';
import { SourceError } from '../../sources/index.js';
import { lockGazetteer } from './current-gazetteer.js';
import { readEntityTypes } from './entity-types.js';
import {
  checkEntry,
  MAX_ENTRIES,
  mergeEntries,
  saveEntries,
  type EntryInput,
  type OwnEntry,
} from './save-entries.js';

export interface GazetteerReport {
  rows: number;
  /** Entries that were added or changed. */
  saved: number;
  rejected: number;
  problems: BadRow[];
  notices: string[];
}

const MAX_PROBLEMS = 1000;

/** Adds every good row, in one transaction. Importing a file again changes nothing. */
export async function importGazetteer(
  ctx: Context,
  file: ImportFile,
  encoding?: string,
): Promise<GazetteerReport> {
  requirePermission(ctx.actor, 'manage the gazetteer');
  const { rows, notices } = await readRows(file, encoding);
  return ctx.transaction(async (tx) => {
    await lockGazetteer(tx);
    const types = await readEntityTypes(tx);
    const problems: BadRow[] = [];
    const inputs: (EntryInput & { line: number })[] = [];
    for (const row of rows) {
      try {
        if ('problem' in row) problems.push(row);
        else inputs.push({ ...checkEntry(row, types), line: row.line });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push({ line: row.line, problem: error.message });
      }
    }
    const entries: OwnEntry[] = [];
    for (const [index, entry] of (await mergeEntries(tx, inputs, types)).entries()) {
      if (entry instanceof Refusal) problems.push({ line: inputs[index]?.line ?? 0, problem: entry.message });
      else entries.push(entry);
    }
    return {
      rows: rows.length,
      saved: await saveEntries(tx, entries),
      rejected: problems.length,
      problems: problems.sort((one, other) => one.line - other.line).slice(0, MAX_PROBLEMS),
      notices,
    };
  });
}

async function readRows(
  file: ImportFile,
  encoding?: string,
): Promise<{ rows: (GazetteerRow | BadRow)[]; notices: string[] }> {
  const rows: (GazetteerRow | BadRow)[] = [];
  const notices: string[] = [];
  try {
    for await (const row of readGazetteerFile(file, {
      encoding,
      onNotice: (notice) => notices.push(notice),
    })) {
      if (rows.push(row) > MAX_ENTRIES) {
        throw new Refusal('BAD_USER_INPUT', `A gazetteer file can have at most ${MAX_ENTRIES} rows.`);
      }
    }
  } catch (error) {
    throw error instanceof SourceError ? new Refusal('BAD_USER_INPUT', error.message) : error;
  }
  return { rows, notices };
}
