import { canBeInKeyword } from '../analysis/weak-words.js';
import { tokenize } from '../language/index.js';
import { addWeight, byWeight, toUnit, type Weights } from '../math/weights.js';

/** A weight or a count for each stem. */
export type Vector = Weights<string>;

export interface Collection {
  documentFrequencies: Map<string, number>;
  documentCount: number;
}

/** Logarithmic tf-idf, of length 1. */
export function weigh(counts: Vector, { documentFrequencies, documentCount }: Collection): Vector {
  const rarityOf = (stem: string): number =>
    Math.log(1 + documentCount / (documentFrequencies.get(stem) ?? 1));
  return toUnit(counts, (stem, count) => (1 + Math.log(count)) * rarityOf(stem));
}

/** Adds `factor` times the vectors' mean to `target`, and returns it. */
export function addMean(target: Vector, vectors: readonly Vector[], factor: number): Vector {
  for (const vector of vectors) {
    for (const [stem, weight] of vector) addWeight(target, stem, (factor * weight) / vectors.length);
  }
  return target;
}

/** The stems of positive weight, heaviest first. */
export function heaviestStems(vector: Vector): string[] {
  return byWeight(vector).flatMap(([stem, weight]) => (weight > 0 ? stem : []));
}

/** The first `limit` of the stems whose words are worth showing to a reader. */
export function tellingStems(stems: string[], words: Map<string, string>, limit: number): string[] {
  const telling: string[] = [];
  for (const stem of stems) {
    if (telling.length === limit) break;
    const [token] = tokenize(words.get(stem) ?? '');
    if (token && canBeInKeyword(token)) telling.push(stem);
  }
  return telling;
}
