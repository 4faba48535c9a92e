import { randomUUID } from 'node:crypto';
import { VersionedCache, type Queryable } from '../../platform/index.js';
import { packGazetteer, type PackedGazetteer } from '../../text/analysis/index.js';
import { builtInEntry, type GazetteerEntry } from '../../text/entities/index.js';

export const currentGazetteer = new VersionedCache<PackedGazetteer>(
  '(select stamp from gazetteer_state)',
  async (db) => {
    const [row] = await db.query<{ entries: GazetteerEntry[] | null }>(
      `select json_agg(json_build_object('key', key, 'names', name || aliases, 'types', roots) order by id) as entries
     from entities, lateral (select array(select lineage[1] from entity_types t where t.name = any(types))) r (roots)
     where aliases is not null`,
    );
    return packGazetteer(randomUUID(), withoutBuiltInNames(row?.entries ?? []));
  },
);

/** Built-in names are left to the rules, so that extending Kyiv does not break up "Kyiv City Council". */
function withoutBuiltInNames(entries: GazetteerEntry[]): GazetteerEntry[] {
  return entries.map((entry) => ({
    ...entry,
    names: entry.names.filter((name) => !builtInEntry(entry.key)?.names.includes(name)),
  }));
}

/** Changes take turns. */
export async function lockGazetteer(tx: Queryable): Promise<void> {
  await tx.query('select from gazetteer_state for update');
}
