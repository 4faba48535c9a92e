import type { Context, Queryable } from '../../../platform/index.js';
import { packGazetteer, type PackedGazetteer } from '../../../text/analysis/index.js';
import { builtInEntry, type GazetteerEntry } from '../../../text/entities/index.js';

const emptyCopy = (): { gazetteer?: PackedGazetteer } => ({});

/** One statement, which brings the entries only when some server has changed them. */
export async function readGazetteer(ctx: Context): Promise<PackedGazetteer> {
  const copy = ctx.shared(emptyCopy);
  const held = copy.gazetteer;
  const [changed] = await ctx.db.query<{ stamp: string; entries: GazetteerEntry[] }>(
    `select stamp, (
       select coalesce(json_agg(json_build_object('key', key, 'names', name || aliases, 'types', roots) order by id), '[]')
       from entities, lateral (select array(select lineage[1] from entity_types t where t.name = any(types))) r (roots)
       where aliases is not null
     ) as entries
     from gazetteer_state where stamp is distinct from $1`,
    [held?.stamp ?? null],
  );
  if (!changed) return held as PackedGazetteer;
  return (copy.gazetteer = packGazetteer(changed.stamp, withoutBuiltInNames(changed.entries)));
}

/** Built-in names are left to the rules, so that extending Kyiv does not break up "Kyiv City Council". */
function withoutBuiltInNames(entries: GazetteerEntry[]): GazetteerEntry[] {
  return entries.map((entry) => ({
    ...entry,
    names: entry.names.filter((name) => !builtInEntry(entry.key)?.names.includes(name)),
  }));
}

/** Whether the gazetteer is still this one. If so, it stays so until the transaction ends. */
export async function holdGazetteer(tx: Queryable, { stamp }: PackedGazetteer): Promise<boolean> {
  return (await tx.query('select from gazetteer_state where stamp = $1 for share', [stamp])).length > 0;
}

/** Before a change: waits for the batches that are being stored, and keeps other changes out. */
export async function lockGazetteer(tx: Queryable): Promise<void> {
  await tx.query('select from gazetteer_state for update');
}
