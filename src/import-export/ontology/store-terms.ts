import { Refusal, takeLock, type Queryable, type Transaction } from '../../platform/index.js';
import type { Concept, Label } from '../../sources/files/index.js';
import { phraseKey } from '../../text/language/index.js';
import { MAX_TERMS, MAX_VARIANTS, tellingPhrase, type DictionaryTerm } from '../../pipeline/index.js';
import { lastingUri, mergeLabels } from './labels.js';
import type { Changes } from './store-categories.js';

interface TermConcept extends Omit<DictionaryTerm, 'id'> {
  id: string | null;
  uri: string | null;
  labels: Label[];
}

export function readTermConcepts(db: Queryable): Promise<TermConcept[]> {
  return db.query(
    `select id, name, variants, spelling_keys as "spellingKeys", uri, coalesce(labels, '[]') as labels
     from dictionary_terms left join term_concepts using (id) order by id`,
  );
}

/** Only adds. A spelling stays with the term that has it. */
export async function storeTerms(tx: Transaction, concepts: Concept[], notes: string[]): Promise<Changes> {
  await takeLock(tx, 'dictionary');
  const stored = await readTermConcepts(tx);
  const byUri = new Map(stored.map((term) => [term.uri, term]));
  const owners = new Map(stored.flatMap((term) => term.spellingKeys.map((key) => [key, term] as const)));
  const matched = new Set(concepts.flatMap(({ uri }) => byUri.get(uri) ?? []));
  const changed = new Set<TermConcept>();
  for (const concept of concepts) {
    const { name, uri, labels } = concept;
    const namesake = owners.get(phraseKey(name));
    if (!byUri.has(uri) && (!isSpelling(name) || (namesake && matched.has(namesake)))) {
      notes.push(
        `${uri} is left out of the dictionary: "${name}" is another term's, too common or too long.`,
      );
      continue;
    }
    const term = byUri.get(uri) ??
      namesake ?? { id: null, name, variants: [], spellingKeys: [], uri: null, labels: [] };
    matched.add(term);
    if (extend(term, concept, owners, notes)) changed.add(term);
    term.uri ??= lastingUri(concept);
    term.labels = mergeLabels(term.labels, labels);
  }
  const added = [...matched].filter(({ id }) => id === null).length;
  if (stored.length + added > MAX_TERMS) {
    throw new Refusal(
      'CONFLICT',
      `The file would add ${added} terms, and there can be at most ${MAX_TERMS}.`,
    );
  }
  await tx.query(
    `with given as (
       select coalesce(id, nextval('dictionary_terms_id_seq')) as id, name, variants, "spellingKeys", uri, labels
       from jsonb_to_recordset($1)
         as given (id bigint, name text, variants text[], "spellingKeys" text[], uri text, labels jsonb)
     ), saved as (
       insert into dictionary_terms (id, name, variants, spelling_keys)
       select id, name, variants, "spellingKeys" from given
       on conflict (id) do update set variants = excluded.variants, spelling_keys = excluded.spelling_keys
     )
     insert into term_concepts select id, uri, labels from given
     on conflict (id) do update set uri = excluded.uri, labels = excluded.labels`,
    [JSON.stringify([...matched])],
  );
  return { added, updated: changed.size - added };
}

function isSpelling(text: string): boolean {
  return tellingPhrase.safeParse(text).success;
}

/** Whether the term gained a spelling. */
function extend(
  term: TermConcept,
  concept: Concept,
  owners: Map<string, TermConcept>,
  notes: string[],
): boolean {
  const size = term.variants.length + term.spellingKeys.length;
  const known = new Set(term.labels.map(({ text }) => text));
  for (const text of new Set([term.name, ...concept.labels.map((label) => label.text)])) {
    if (known.has(text) || term.variants.includes(text)) continue;
    const key = phraseKey(text);
    const owner = owners.get(key);
    if (owner && owner !== term) {
      notes.push(`"${text}" is no synonym of "${term.name}": it belongs to the term "${owner.name}".`);
    } else if (!isSpelling(text) || term.variants.length >= MAX_VARIANTS) {
      notes.push(`"${text}" is no synonym of "${term.name}": it is too common, too long or one too many.`);
    } else {
      if (text !== term.name) term.variants.push(text);
      if (!owner) term.spellingKeys.push(key);
      owners.set(key, term);
    }
  }
  return term.variants.length + term.spellingKeys.length > size;
}
