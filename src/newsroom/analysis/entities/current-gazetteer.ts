import type { Context, Queryable } from '../../../platform/index.js';
import { packGazetteer, type PackedGazetteer } from '../../../text/analysis/index.js';
import { builtInEntries, type GazetteerEntry } from '../../../text/entities/index.js';

const emptyCopy = (): { gazetteer?: PackedGazetteer } => ({});

/** One statement, which brings the entries only when some server has changed them. */
export async function readGazetteer(ctx: Context): Promise<PackedGazetteer> {
  const copy = ctx.shared(emptyCopy);
  const held = copy.gazetteer;
  const [changed] = await ctx.db.query<{ stamp: string; entries: GazetteerEntry[] }>(
    `select stamp, (
       select coalesce(json_agg(json_build_object('key', key, 'names', name || aliases, 'types', types) order by id), '[]')
       from entities where aliases is not null
     ) as entries
     from gazetteer_state where stamp is distinct from $1`,
    [held?.stamp ?? null],
  );
  if (!changed) return held as PackedGazetteer;
  return (copy.gazetteer = packGazetteer(changed.stamp, withoutBuiltInNames(changed.entries)));
}

/** Built-in names are left to the rules, so that extending Kyiv does not break up "Kyiv City Council". */
function withoutBuiltInNames(entries: GazetteerEntry[]): GazetteerEntry[] {
  if (entries.length === 0) return entries;
  const builtIn = new Map(builtInEntries().map(({ key, names }) => [key, names]));
  return entries.map((entry) => ({
    ...entry,
    names: entry.names.filter((name) => !builtIn.get(entry.key)?.includes(name)),
  }));
}

/** Whether the gazetteer is still this one. If so, it stays so until the transaction ends. */
export async function holdGazetteer(tx: Queryable, { stamp }: PackedGazetteer): Promise<boolean> {
  return (await tx.query('select from gazetteer_state where stamp = $1 for share', [stamp])).length > 0;
}
