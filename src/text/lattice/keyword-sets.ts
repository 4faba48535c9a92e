// Nichols (1997): the intents of the most general concepts whose share of relevant articles passes a threshold.
import type { Vector } from '../clustering/vectors.js';
import { membersOf } from '../math/bit-set.js';
import { conceptsOf, type Concept, type FormalContext } from './concepts.js';

export interface Example {
  vector: Vector;
  isRelevant: boolean;
}

export interface KeywordSet {
  stems: string[];
  /** How many judged articles have all of the stems, and how many of those are relevant. */
  judgedCount: number;
  relevantCount: number;
}

export interface Strictness {
  share: number;
  fewestWords: number;
}

export interface JudgedConcept extends KeywordSet {
  relevant: number[];
}

const MAX_CONCEPTS = 3000;
const MAX_SETS = 8;
/** What a single article has is no pattern. */
const FEWEST_RELEVANT = 2;

/** The top of the examples' lattice over these stems, most general first. Stems come most telling first. */
export function judgeConcepts(examples: Example[], stems: string[]): JudgedConcept[] {
  const objects = examples.map(({ vector }) =>
    stems.flatMap((stem, index) => (vector.has(stem) ? [index] : [])),
  );
  return largestConcepts({ attributeCount: stems.length, objects })
    .map(({ extent, intent, support }) => {
      const relevant = membersOf(extent).filter((object) => examples[object]?.isRelevant);
      const shared = membersOf(intent).map((attribute) => stems[attribute] as string);
      return { stems: shared, judgedCount: support, relevantCount: relevant.length, relevant };
    })
    .filter(({ relevantCount }) => relevantCount >= FEWEST_RELEVANT)
    .sort((a, b) => b.judgedCount - a.judgedCount || b.relevantCount - a.relevantCount);
}

/** A concept is chosen only for relevant articles that none before it covers, so none lies below another. */
export function chooseKeywordSets(
  concepts: JudgedConcept[],
  examples: Example[],
  { share, fewestWords }: Strictness,
): KeywordSet[] {
  const covered = new Set<number>();
  const sets: KeywordSet[] = [];
  for (const { relevant, ...set } of concepts) {
    if (sets.length === MAX_SETS) break;
    if (set.stems.length < fewestWords || set.relevantCount < share * set.judgedCount) continue;
    if (relevant.every((object) => covered.has(object))) continue;
    for (const object of relevant) covered.add(object);
    sets.push({ ...set, stems: shorten(set, examples, fewestWords) });
  }
  return sets;
}

export function hasAll(vector: Vector, stems: string[]): boolean {
  return stems.every((stem) => vector.has(stem));
}

/** Raises the least support until the lattice is small enough, so that what is lost is the most specific. */
function largestConcepts(context: FormalContext): Concept[] {
  for (let minSupport = FEWEST_RELEVANT; ; minSupport = Math.ceil(1.5 * minSupport)) {
    const concepts: Concept[] = [];
    for (const concept of conceptsOf(context, minSupport)) if (concepts.push(concept) > MAX_CONCEPTS) break;
    if (concepts.length <= MAX_CONCEPTS) return concepts;
  }
}

/** A few articles share words by chance. Drops those, least telling first, that the concept does not need. */
function shorten({ stems, judgedCount }: KeywordSet, examples: Example[], fewestWords: number): string[] {
  let kept = stems;
  for (const stem of [...stems].reverse()) {
    if (kept.length <= fewestWords) break;
    const rest = kept.filter((other) => other !== stem);
    if (examples.filter(({ vector }) => hasAll(vector, rest)).length === judgedCount) kept = rest;
  }
  return kept;
}
