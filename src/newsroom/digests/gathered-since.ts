import { requirePermission } from '../../accounts/index.js';
import { listedFor } from '../../articles/index.js';
import { Parameters, type Actor, type Context } from '../../platform/index.js';
import type { PlanFilter } from './digest.entity.js';
import { ENTRY_COLUMNS, toEntry, type DigestEntry, type EntryRow } from './entries.js';

/** The SQL that follows a select list, for what arrived since a time, whatever its own date. Newest first. */
export function fromGatheredSince(
  actor: Actor,
  since: Date,
  filter: PlanFilter,
  parameters: Parameters,
): string {
  return `from articles a
    where ${listedFor(actor, { ...filter, origin: 'GATHERED' }, parameters)}
      and a.created_at >= ${parameters.add(since)}
    order by a.listed_at desc, a.id desc`;
}

/** The entries that a digest of the latest arrivals would have. Nothing is stored. */
export async function entriesGatheredSince(
  ctx: Context,
  since: Date,
  filter: PlanFilter,
  limit: number,
): Promise<DigestEntry[]> {
  requirePermission(ctx.actor, 'read digests');
  const parameters = new Parameters();
  const rows = await ctx.db.query<EntryRow>(
    `select ${ENTRY_COLUMNS} ${fromGatheredSince(ctx.actor, since, filter, parameters)}
     limit ${parameters.add(limit)}`,
    parameters.values,
  );
  return rows.map(toEntry);
}
