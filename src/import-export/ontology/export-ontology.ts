import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { checkInput, type Context } from '../../platform/index.js';
import { GLEANER, SKOS_FORMATS, writeSkos, type Concept } from '../../sources/files/index.js';
import { readCategoryConcepts, type CategoryConcept } from '../../pipeline/index.js';
import { labelsWith } from './labels.js';
import { readTermConcepts } from './store-terms.js';

/** The category tree and the term dictionary, as two SKOS schemes. */
export async function exportOntology(ctx: Context, format: unknown): Promise<string> {
  requirePermission(ctx.actor, 'read vocabulary');
  const checked = checkInput(z.enum(SKOS_FORMATS), format ?? 'TURTLE');
  const categories = describeCategories(await readCategoryConcepts(ctx.db));
  const used = new Set(categories.map(({ uri }) => uri));
  const terms = (await readTermConcepts(ctx.db)).map(({ uri, name, variants, labels }): Required<Concept> => {
    const spellings = [name, ...variants];
    return {
      // A concept that became both a category and a term lends its address to the category.
      uri: uri && !used.has(uri) ? uri : `${GLEANER}term:${encodeURIComponent(name)}`,
      name,
      labels: labelsWith(
        spellings,
        labels.filter(({ text }) => spellings.includes(text)),
      ),
      broader: [],
      own: { kind: 'Term', parent: null, rules: [] },
    };
  });
  const concepts = [...categories, ...terms].sort((one, other) => (one.uri < other.uri ? -1 : 1));
  return writeSkos(concepts, checked);
}

function describeCategories(categories: CategoryConcept[]): Required<Concept>[] {
  const byId = new Map<string | null, CategoryConcept>(categories.map((category) => [category.id, category]));
  const uriOf = (id: string): string => {
    const path: string[] = [];
    for (let node = byId.get(id); node; node = byId.get(node.parentId)) {
      path.unshift(encodeURIComponent(node.name));
    }
    return byId.get(id)?.uri ?? `${GLEANER}category:${path.join('/')}`;
  };
  return categories.map(({ id, name, labels, rules, parentId, otherParentIds }) => ({
    uri: uriOf(id),
    name,
    labels: labelsWith([name], labels),
    broader: [...new Set([parentId ?? [], otherParentIds].flat())].map(uriOf).sort(),
    own: { kind: 'Category', parent: parentId && uriOf(parentId), rules },
  }));
}
