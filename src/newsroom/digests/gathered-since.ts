import { requirePermission } from '../../accounts/index.js';
import { listedFor } from '../../articles/index.js';
import { Parameters, type Actor, type Context } from '../../platform/index.js';
import { latestOfEachStory } from '../../pipeline/index.js';
import type { PlanFilter } from './digest.entity.js';
import { ENTRY_COLUMNS, toEntry, type DigestEntry, type EntryRow } from './entries.js';
import { otherSourcesSql } from './other-sources.js';

/** SQL on `articles a`. A gathered article arrives when it is stored, and a written one when it is published. */
export const ARRIVED_AT = `case a.origin when 'GATHERED' then a.created_at else greatest(a.created_at, a.listed_at) end`;

/** The SQL condition on `articles a` for what arrived since a time, whatever its own date. */
export function hasArrivedSince(since: Date, parameters: Parameters): string {
  return `a.status in ('GATHERED', 'PUBLISHED') and ${ARRIVED_AT} >= ${parameters.add(since)}`;
}

function isGatheredSince(actor: Actor, since: Date, filter: PlanFilter, parameters: Parameters): string {
  const listed = listedFor(actor, { ...filter, origin: 'GATHERED' }, parameters);
  return `${listed} and ${hasArrivedSince(since, parameters)}`;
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
    `select ${ENTRY_COLUMNS}, ${otherSourcesSql(ctx.actor, parameters.add(ctx.now()), parameters)} as "otherSources"
     from (
       select id from ${latestOfEachStory(isGatheredSince(ctx.actor, since, filter, parameters))} latest
       order by listed_at desc, id desc limit ${parameters.add(limit)}
     ) chosen join articles a using (id)
     order by a.listed_at desc, a.id desc`,
    parameters.values,
  );
  return rows.map(toEntry);
}
