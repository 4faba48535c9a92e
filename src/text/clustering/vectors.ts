import { canBeInKeyword } from '../analysis/weak-words.js';
import { tokenize } from '../language/index.js';

/** A weight or a count for each stem. */
export type Vector = Map<string, number>;

export interface Collection {
  documentFrequencies: Map<string, number>;
  documentCount: number;
}

/** Logarithmic tf-idf, of length 1. */
export function weigh(counts: Vector, { documentFrequencies, documentCount }: Collection): Vector {
  const weights: Vector = new Map();
  let squares = 0;
  for (const [stem, count] of counts) {
    const rarity = Math.log(1 + documentCount / (documentFrequencies.get(stem) ?? 1));
    const weight = (1 + Math.log(count)) * rarity;
    weights.set(stem, weight);
    squares += weight * weight;
  }
  const length = Math.sqrt(squares);
  for (const [stem, weight] of weights) weights.set(stem, weight / length);
  return weights;
}

export function dot(first: Vector, second: Vector): number {
  const [shorter, longer] = first.size < second.size ? [first, second] : [second, first];
  let sum = 0;
  for (const [stem, weight] of shorter) sum += weight * (longer.get(stem) ?? 0);
  return sum;
}

/** Adds `factor` times the vectors' mean to `target`, and returns it. */
export function addMean(target: Vector, vectors: readonly Vector[], factor: number): Vector {
  for (const vector of vectors) {
    for (const [stem, weight] of vector) {
      target.set(stem, (target.get(stem) ?? 0) + (factor * weight) / vectors.length);
    }
  }
  return target;
}

/** The stems of positive weight, heaviest first. */
export function heaviestStems(vector: Vector): string[] {
  return [...vector]
    .filter(([, weight]) => weight > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([stem]) => stem);
}

/** For each stem, how many of the vectors have it. */
export function countHolders(vectors: readonly Vector[]): Vector {
  const holders: Vector = new Map();
  for (const vector of vectors) {
    for (const stem of vector.keys()) holders.set(stem, (holders.get(stem) ?? 0) + 1);
  }
  return holders;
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
