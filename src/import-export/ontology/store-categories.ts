import { Refusal, type Transaction } from '../../platform/index.js';
import type { Concept } from '../../sources/files/index.js';
import {
  foldName,
  MAX_CATEGORIES,
  MAX_DEPTH,
  MAX_RULES,
  readCategoryConcepts,
  tellingPhrase,
  type CategoryConcept,
} from '../../pipeline/index.js';
import { labelsWith, lastingUri, mergeLabels } from './labels.js';
import { placeConcepts } from './place-concepts.js';

export interface Changes {
  added: number;
  updated: number;
}

const MAX_NAME_LENGTH = 100;

/** Only adds: a category that is known, by address or by name and place, is neither moved nor renamed. */
export async function storeCategories(
  tx: Transaction,
  concepts: Concept[],
  notes: string[],
): Promise<Changes> {
  const stored = await readCategoryConcepts(tx);
  const before = new Map(stored.map((category) => [category.id, contentOf(category)]));
  const categoryOf = matchCategories(stored, concepts, notes);
  const categories = [...new Set(categoryOf.values())];
  const added = categories.filter(({ id }) => !before.has(id));
  if (stored.length + added.length > MAX_CATEGORIES) {
    throw new Refusal(
      'CONFLICT',
      `The file would add ${added.length} categories, and there can be at most ${MAX_CATEGORIES}. Import it into the dictionary alone.`,
    );
  }
  await giveIds(tx, added);
  for (const concept of concepts) {
    extend(categoryOf.get(concept.uri) as CategoryConcept, concept, categoryOf, notes);
  }
  await tx.query(
    `with given as (
       select * from jsonb_to_recordset($1) as given (id bigint, "parentId" bigint, name text, rules text[],
         uri text, labels jsonb, "otherParentIds" bigint[])
     ), saved as (
       insert into categories (id, parent_id, name, rules) select id, "parentId", name, rules from given
       on conflict (id) do update set rules = excluded.rules
     )
     insert into category_concepts select id, uri, labels, "otherParentIds" from given
     on conflict (id) do update
     set uri = excluded.uri, labels = excluded.labels, other_parent_ids = excluded.other_parent_ids`,
    [JSON.stringify(categories)],
  );
  const changed = categories.filter((category) => before.get(category.id) !== contentOf(category));
  return { added: added.length, updated: changed.length - added.length };
}

function contentOf({ name, labels, rules, otherParentIds }: CategoryConcept): string {
  return JSON.stringify([labelsWith([name], labels).length, rules, otherParentIds]);
}

/** The category for each concept's address. New ones have stand-in ids. */
function matchCategories(
  stored: CategoryConcept[],
  concepts: Concept[],
  notes: string[],
): Map<string, CategoryConcept> {
  const placeOf = (parentId: string | null, name: string): string => `${parentId} ${foldName(name)}`;
  const byId = new Map<string | null, CategoryConcept>(stored.map((category) => [category.id, category]));
  const byUri = new Map(stored.map((category) => [category.uri, category]));
  const byPlace = new Map(stored.map((category) => [placeOf(category.parentId, category.name), category]));
  const taken = new Set(concepts.flatMap(({ uri }) => byUri.get(uri) ?? []));
  const namesakes = new Map<string, number>();
  const categoryOf = new Map<string, CategoryConcept>();

  function place(concept: Concept, wanted: CategoryConcept | undefined): CategoryConcept {
    const above: string[] = [];
    for (let node = wanted; node; node = byId.get(node.parentId)) above.unshift(node.id);
    if (above.length >= MAX_DEPTH) {
      notes.push(`"${concept.name}" was moved up to level ${MAX_DEPTH}, the deepest.`);
    }
    const parentId = above.slice(0, MAX_DEPTH - 1).at(-1) ?? null;
    const plain = concept.name.slice(0, MAX_NAME_LENGTH).toWellFormed().trim();
    let name = plain;
    while (taken.has(byPlace.get(placeOf(parentId, name)) as CategoryConcept)) {
      const number = (namesakes.get(placeOf(parentId, plain)) ?? 1) + 1;
      namesakes.set(placeOf(parentId, plain), number);
      name = `${plain.slice(0, MAX_NAME_LENGTH - 10).toWellFormed()} (${number})`;
    }
    if (name !== concept.name) {
      notes.push(`${concept.uri} is named "${name}": its name is taken or too long.`);
    }
    const fresh = {
      id: `new ${byId.size}`,
      parentId,
      name,
      rules: [],
      uri: null,
      labels: [],
      otherParentIds: [],
    };
    const category = byPlace.get(placeOf(parentId, name)) ?? fresh;
    byId.set(category.id, category);
    byPlace.set(placeOf(parentId, name), category);
    taken.add(category);
    return category;
  }

  for (const { concept, parent } of placeConcepts(concepts, notes)) {
    categoryOf.set(
      concept.uri,
      byUri.get(concept.uri) ?? place(concept, categoryOf.get(parent?.concept.uri ?? '')),
    );
  }
  return categoryOf;
}

async function giveIds(tx: Transaction, added: CategoryConcept[]): Promise<void> {
  const rows = await tx.query<{ id: string }>(
    `select nextval('categories_id_seq') as id from generate_series(1, $1)`,
    [added.length],
  );
  const ids = new Map<string | null, string | undefined>(added.map(({ id }, index) => [id, rows[index]?.id]));
  for (const category of added) {
    category.id = ids.get(category.id) as string;
    category.parentId = ids.get(category.parentId) ?? category.parentId;
  }
}

function extend(
  category: CategoryConcept,
  concept: Concept,
  categoryOf: Map<string, CategoryConcept>,
  notes: string[],
): void {
  // Only a new label becomes a rule, so a rule that a moderator has taken out stays out.
  const known = new Set(category.labels.map(({ text }) => text));
  const phrases =
    concept.own?.rules ?? concept.labels.map(({ text }) => text).filter((text) => !known.has(text));
  const rules = [
    ...new Set([...category.rules, ...phrases.flatMap((text) => tellingPhrase.safeParse(text).data ?? [])]),
  ];
  if (rules.length > MAX_RULES) notes.push(`"${category.name}" keeps ${MAX_RULES} of ${rules.length} rules.`);
  category.rules = rules.slice(0, MAX_RULES);
  category.uri ??= lastingUri(concept);
  // An export labels a category with its name, which must not outlive a renaming.
  const isOnlyName = concept.own && concept.labels.length === 1 && !concept.labels[0]?.language;
  if (!isOnlyName || concept.labels[0]?.text !== category.name) {
    category.labels = mergeLabels(category.labels, concept.labels);
  }
  const parentIds = concept.broader.flatMap((uri) => categoryOf.get(uri)?.id ?? []);
  category.otherParentIds = [...new Set([...category.otherParentIds, ...parentIds])].filter(
    (id) => id !== category.parentId,
  );
}
