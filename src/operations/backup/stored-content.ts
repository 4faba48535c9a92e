import type { Queryable } from '../../platform/index.js';
import { listTables, quoted } from './catalogue.js';

// A server fills these by itself, or when the admin signs in and looks around. Any other table counts.
const BOOKKEEPING = new Set([
  'audit_entries',
  'category_model',
  'missed_searches',
  'search_state',
  'seen_versions',
  'sessions',
  'settings',
  'tasks',
  'view_salts',
]);
const GENERATED_ADMINS = 1;

/** The tables that hold more than a new installation does. */
export async function tablesWithContent(tx: Queryable, seededRows: Map<string, number>): Promise<string[]> {
  const names: string[] = [];
  for (const { name } of await listTables(tx)) {
    const seeded = seededRows.get(name);
    if (seeded === undefined || BOOKKEEPING.has(name)) continue;
    const given = name === 'users' ? GENERATED_ADMINS : seeded;
    if ((await tx.query(`select from ${quoted(name)} offset ${given} limit 1`)).length > 0) names.push(name);
  }
  return names;
}
