// A gazetteer entry is a row of `entities` that has aliases, so an entry and its entity share an id.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { checkInput, Refusal, shortText, type Queryable, type Transaction } from '../../platform/index.js';
import { builtInEntryNamed, keyOfName, nameKey } from '../../text/entities/index.js';
import { tokenize } from '../../text/language/index.js';
import { typeName, type EntityType } from './entity-types.js';
import { announceGazetteerChange } from './affected-articles.js';

export interface EntryInput {
  name: string;
  aliases: string[];
  types: string[];
}

export interface OwnEntry extends EntryInput {
  key: string;
  /** The key that the rules gave it. The entry takes that entity over, which keeps its id. */
  formerKey?: string;
}

type Types = Map<string, EntityType>;

export const MAX_ENTRIES = 50_000;
const MAX_NAMES = 250_000;
const MAX_ALIASES = 100;
const MAX_TYPES = 10;
const GENERIC = 'NAME';

// "WHO" is a name, though "who" is not.
const entityName = shortText()
  .refine(
    (name) => tokenize(name).some(({ isStop, text }) => !isStop || /^\p{Lu}{2}/u.test(text)),
    'needs a word that is more telling than "the" or "and"',
  )
  .transform((name) => name.replace(/\s+/g, ' '));
const entryInput = z.object({
  name: entityName,
  aliases: z.array(entityName).max(MAX_ALIASES).nullish(),
  types: z.array(typeName).max(MAX_TYPES).nullish(),
});

export function checkEntry(input: unknown, known: Types): EntryInput {
  const { name, aliases, types } = checkInput(entryInput, input);
  const unknown = types?.find((type) => !known.has(type));
  if (unknown) {
    const some = [...known.keys()].slice(0, 20).join(', ');
    throw new Refusal('BAD_USER_INPUT', `There is no entity type ${unknown}. The types include ${some}.`);
  }
  return tidied({ name, aliases: aliases ?? [], types: types ?? [] });
}

/** Nothing twice, and the generic type only where there is no other. */
function tidied<Entry extends EntryInput>(entry: Entry): Entry {
  const types = [...new Set(entry.types)].filter((type) => type !== GENERIC);
  const aliases = [...new Set(entry.aliases)].filter((alias) => alias !== entry.name);
  return { ...entry, aliases, types: types.length > 0 ? types : [GENERIC] };
}

/** Whether two bearers of one name are the same thing: Washington the city is not Washington the person. */
function areAlike(one: string[], other: string[], known: Types): boolean {
  const roots = new Set(one.map((type) => known.get(type)?.root));
  return one.includes(GENERIC) || other.some((type) => type === GENERIC || roots.has(known.get(type)?.root));
}

/** For each input, the entry that it extends or starts, or why it cannot. Needs `lockGazetteer`. */
export async function mergeEntries(
  tx: Queryable,
  inputs: EntryInput[],
  known: Types,
): Promise<(OwnEntry | Refusal)[]> {
  const stored = await tx.query<OwnEntry>(
    `select key, name, aliases, types from entities where aliases is not null and id in (
       select e.id from unnest($1::text[]) as k (key), lateral (select id from entities where name_keys @> array[k.key] offset 0) e
       union select id from entities where key = any($2)
     ) order by id`,
    [
      inputs.map(({ name }) => nameKey(name)),
      inputs.flatMap(({ name }) => builtInEntryNamed(name)?.key ?? []),
    ],
  );
  const byKey = new Map<string, OwnEntry>();
  const byName = new Map<string, Set<OwnEntry>>();
  const index = (entry: OwnEntry): OwnEntry => {
    byKey.set(entry.key, entry);
    for (const key of nameKeysOf(entry)) byName.set(key, (byName.get(key) ?? new Set()).add(entry));
    return entry;
  };
  stored.forEach(index);

  return inputs.map((input) => {
    const namesakes = [...(byName.get(nameKey(input.name)) ?? [])];
    const found =
      namesakes.find(({ types }) => areAlike(types, input.types, known)) ?? startEntry(input, known);
    const entry = byKey.get(found.key) ?? found;
    const merged = tidied({
      ...entry,
      aliases: [...entry.aliases, input.name, ...input.aliases],
      types: [...entry.types, ...input.types],
    });
    if (merged.aliases.length > MAX_ALIASES || merged.types.length > MAX_TYPES) {
      return new Refusal(
        'CONFLICT',
        `An entry can have at most ${MAX_ALIASES} aliases and ${MAX_TYPES} types.`,
      );
    }
    return index(Object.assign(entry, merged));
  });
}

function startEntry({ name, types }: EntryInput, known: Types): OwnEntry {
  const builtIn = builtInEntryNamed(name);
  if (builtIn && areAlike(builtIn.types, types, known)) {
    const isUntyped = types.includes(GENERIC);
    return {
      key: builtIn.key,
      name: builtIn.names[0] ?? name,
      aliases: [],
      types: isUntyped ? builtIn.types : [],
    };
  }
  const formerKey = keyOfName(known.get(types[0] ?? GENERIC)?.root ?? GENERIC, nameKey(name));
  return { key: `own:${randomUUID()}`, formerKey, name, aliases: [], types: [] };
}

function nameKeysOf({ name, aliases }: EntryInput): string[] {
  return [...new Set([name, ...aliases].map(nameKey))];
}

/** Returns how many were new or changed. Needs `lockGazetteer`. */
export async function saveEntries(tx: Transaction, entries: OwnEntry[]): Promise<number> {
  const rows = JSON.stringify(
    [...new Set(entries)].map((entry) => ({ ...entry, nameKeys: nameKeysOf(entry) })),
  );
  await tx.query(
    `update entities e set key = r.key from json_to_recordset($1) as r (key text, "formerKey" text)
     where e.key = r."formerKey" and e.aliases is null`,
    [rows],
  );
  const changed = await tx.query<{ id: string }>(
    `insert into entities as e (key, name, aliases, types, name_keys)
     select * from json_to_recordset($1) as r (key text, name text, aliases text[], types text[], "nameKeys" text[])
     on conflict (key) do update
       set (name, aliases, types, name_keys) = (excluded.name, excluded.aliases, excluded.types, excluded.name_keys)
       where (e.name, e.aliases, e.types) is distinct from (excluded.name, excluded.aliases, excluded.types)
     returning id`,
    [rows],
  );
  const beyond = await tx.query(
    `select from entities where aliases is not null
     having count(*) > ${MAX_ENTRIES} or sum(1 + cardinality(aliases)) > ${MAX_NAMES}`,
  );
  if (beyond.length > 0) {
    throw new Refusal(
      'CONFLICT',
      `The gazetteer can hold at most ${MAX_ENTRIES} entries, with ${MAX_NAMES} names in all.`,
    );
  }
  const changedIds = changed.map(({ id }) => id);
  if (changedIds.length > 0) await announceGazetteerChange(tx, changedIds);
  return changed.length;
}
