import type { Concept } from '../../sources/files/index.js';

export interface Placed {
  concept: Concept;
  parent: Placed | null;
}

/** Makes a tree of a graph, parents first. Each concept goes under the parent that is nearest the top. */
export function placeConcepts(concepts: Concept[], notes: string[]): Placed[] {
  const byUri = new Map(concepts.map((concept) => [concept.uri, concept]));
  const parentsOf = ({ own, broader }: Concept): Concept[] =>
    (own ? [own.parent ?? ''] : broader).flatMap((uri) => byUri.get(uri) ?? []);
  const childrenOf = new Map(concepts.map((concept): [Concept, Concept[]] => [concept, []]));
  for (const concept of concepts) {
    for (const parent of parentsOf(concept)) childrenOf.get(parent)?.push(concept);
  }

  const placed = new Map<Concept, Placed>();
  const placeFrom = (roots: Concept[]): void => {
    const queue = roots.map((concept): Placed => ({ concept, parent: null }));
    for (const place of queue) {
      if (placed.has(place.concept)) continue;
      placed.set(place.concept, place);
      for (const concept of childrenOf.get(place.concept) ?? []) queue.push({ concept, parent: place });
    }
  };
  placeFrom(concepts.filter((concept) => parentsOf(concept).length === 0));
  for (const concept of concepts) {
    if (placed.has(concept)) continue;
    // No way leads down to it from the top, so the way up ends in a cycle.
    const climbed = new Set<Concept>();
    let top = concept;
    for (; !climbed.has(top); top = parentsOf(top)[0] as Concept) climbed.add(top);
    notes.push(`"${top.name}" is below itself, so it was put at the top.`);
    placeFrom([top]);
  }
  for (const { concept, parent } of placed.values()) {
    if (parentsOf(concept).length > 1 && parent) {
      notes.push(`"${concept.name}" has several parents. The tree shows it under "${parent.concept.name}".`);
    }
  }
  return [...placed.values()];
}
