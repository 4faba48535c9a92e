// Categories as concepts: each has labels, and narrower concepts that may sit anywhere in the tree.
import { notFound, type Queryable } from '../../platform/index.js';
import type { Label } from '../../sources/files/index.js';
import type { Rules } from '../../text/analysis/index.js';
import { phraseKey, tokenize } from '../../text/language/index.js';
import type { Category } from './category.entity.js';

export interface CategoryConcept extends Category {
  uri: string | null;
  labels: Label[];
  otherParentIds: string[];
}

interface ConceptNode {
  id: string;
  names: string[];
  rules: string[];
  narrower: ConceptNode[];
}

const MAX_PHRASES_FOR_A_RULE = 1000;

export function readCategoryConcepts(db: Queryable): Promise<CategoryConcept[]> {
  return db.query(
    `select id, parent_id as "parentId", name, rules, uri, coalesce(labels, '[]') as labels,
       array(select id::text from categories where id = any(other_parent_ids) order by id) as "otherParentIds"
     from categories left join category_concepts using (id) order by id`,
  );
}

async function readGraph(db: Queryable): Promise<Map<string | null, ConceptNode>> {
  const concepts = await readCategoryConcepts(db);
  const graph = new Map<string | null, ConceptNode>();
  for (const { id, name, labels, rules } of concepts) {
    graph.set(id, {
      id,
      names: [...new Set([name, ...labels.map(({ text }) => text)])],
      rules,
      narrower: [],
    });
  }
  for (const { id, parentId, otherParentIds } of concepts) {
    for (const above of [parentId, ...otherParentIds]) {
      graph.get(above)?.narrower.push(graph.get(id) as ConceptNode);
    }
  }
  return graph;
}

/** The concepts and those below them, nearest first. */
function withNarrower(concepts: ConceptNode[], limit = Infinity): ConceptNode[] {
  const reached = new Set(concepts);
  for (const { narrower } of reached) {
    for (const concept of narrower) if (reached.size < limit) reached.add(concept);
  }
  return [...reached];
}

function groupByName(graph: Map<string | null, ConceptNode>): Map<string, ConceptNode[]> {
  const byName = new Map<string, ConceptNode[]>();
  for (const concept of graph.values()) {
    for (const key of new Set(concept.names.map(phraseKey))) {
      const named = byName.get(key) ?? [];
      named.push(concept);
      byName.set(key, named);
    }
  }
  return byName;
}

/** Returns the function that adds the dictionary's synonyms to any of these phrases. */
async function readSynonyms(db: Queryable, phrases: string[]): Promise<(some: string[]) => string[]> {
  const keys = new Map([...new Set(phrases)].map((phrase) => [phrase, phraseKey(phrase)]));
  const terms = await db.query<{ key: string; spellings: string[] }>(
    `select key, name || variants as spellings
     from dictionary_terms, unnest(spelling_keys) as key where key in (select unnest($1::text[]))`,
    [[...keys.values()]],
  );
  const byKey = new Map<string | undefined, string[]>(terms.map(({ key, spellings }) => [key, spellings]));
  return (some) => [...new Set(some.flatMap((phrase) => [phrase, ...(byKey.get(keys.get(phrase)) ?? [])]))];
}

/** Adds to each rule its synonyms and, where it names another category, the names of that one and those below it. */
export async function widenRules(
  db: Queryable,
  categories: Rules['categories'],
): Promise<Rules['categories']> {
  if (categories.length === 0) return categories;
  const byName = groupByName(await readGraph(db));
  const widened = categories.map(({ id, rules }) => ({
    id,
    rules: rules.flatMap((rule) => {
      const named = byName.get(phraseKey(rule)) ?? [];
      // What is below the category itself counts for it already.
      if (named.some((concept) => concept.id === id)) return rule;
      const names = withNarrower(named, MAX_PHRASES_FOR_A_RULE).flatMap((concept) => concept.names);
      return [rule, ...names.slice(0, MAX_PHRASES_FOR_A_RULE).filter(isTelling)];
    }),
  }));
  const withSynonyms = await readSynonyms(
    db,
    widened.flatMap(({ rules }) => rules),
  );
  return widened.map(({ id, rules }) => ({ id, rules: withSynonyms(rules) }));
}

/** Each name of a category, with its other names and those of up to `limit` narrower ones. */
export async function readNarrowerNames(db: Queryable, limit: number): Promise<[string, string[]][]> {
  return [...(await readGraph(db)).values()].flatMap((concept) => {
    const names = withNarrower([concept], limit).flatMap((each) => each.names.filter(isTelling));
    return names.length > 1
      ? concept.names.filter(isTelling).map((name): [string, string[]] => [name, names])
      : [];
  });
}

/** The names and rules of these categories and the narrower ones, with their synonyms. */
export async function phrasesOfConcepts(db: Queryable, ids: string[]): Promise<string[]> {
  const graph = await readGraph(db);
  const chosen = ids.map((id) => {
    const concept = graph.get(id);
    if (!concept) throw notFound('category', id);
    return concept;
  });
  const phrases = withNarrower(chosen).flatMap(({ names, rules }) => [...names.filter(isTelling), ...rules]);
  return (await readSynonyms(db, phrases))(phrases);
}

export function isTelling(phrase: string): boolean {
  return tokenize(phrase).some((token) => !token.isStop);
}
