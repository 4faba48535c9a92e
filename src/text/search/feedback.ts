// Reorders the best hits for a sentence by their likeness to each other: relevant texts resemble one another,
// while those that share a few words with the query by chance do not.
import { hashOf } from '../language/index.js';
import { countStems, tellingStems } from './stems.js';

/** A text's stems as numbers, each with its damped frequency. */
export interface Profile {
  terms: Int32Array;
  weights: Float32Array;
}

const FEEDBACK_HITS = 10;
const NEIGHBOURS = 10;
const PROFILED_CHARACTERS = 4000;

export function profileOf(stems: string): Profile {
  const counts = countStems(tellingStems(stems.slice(0, PROFILED_CHARACTERS)));
  return {
    terms: Int32Array.from(counts.keys(), hashOf),
    weights: Float32Array.from(counts.values(), (count) => 1 + Math.log(count)),
  };
}

/** New scores from 0 to 1, for scores from 1 downwards. Each of the two steps keeps half of the score before it. */
export function* rescoreByLikeness(scores: number[], profiles: Profile[]): Generator<void, number[]> {
  const likeness = yield* cosines(profiles);
  yield;
  const neighbours = likeness.map(nearest);

  // Pseudo-relevance feedback. A hit is as like itself as it is like its nearest neighbour, or it would vote for itself.
  const support = likeness.map((row, hit) => {
    const own = row[neighbours[hit]?.[0] ?? hit] ?? 0;
    return scores
      .slice(0, FEEDBACK_HITS)
      .reduce((sum, score, other) => sum + score ** 2 * (other === hit ? own : (row[other] ?? 0)), 0);
  });
  const mostSupport = Math.max(...support) || 1;
  const supported = scores.map((score, hit) => (score + (support[hit] ?? 0) / mostSupport) / 2);

  return supported.map((score, hit) => {
    let [sum, total] = [0, 0];
    for (const other of neighbours[hit] ?? []) {
      const weight = (likeness[hit]?.[other] ?? 0) ** 2;
      sum += weight * (supported[other] ?? 0);
      total += weight;
    }
    return total > 0 ? (score + sum / total) / 2 : score;
  });
}

function nearest(row: Float32Array): number[] {
  const best: number[] = [];
  let floor = 0;
  row.forEach((cosine, other) => {
    if (cosine <= floor) return;
    const place = best.findIndex((kept) => (row[kept] ?? 0) < cosine);
    best.splice(place < 0 ? best.length : place, 0, other);
    if (best.length > NEIGHBOURS) floor = row[best.pop() ?? 0] ?? 0;
  });
  return best;
}

/** Zero on the diagonal. Terms weigh by their rarity among these texts, which is what tells them apart. */
function* cosines(profiles: Profile[]): Generator<void, Float32Array[]> {
  const size = profiles.length;
  const holders = new Map<number, { texts: number[]; weights: number[] }>();
  for (const [text, { terms, weights }] of profiles.entries()) {
    for (let index = 0; index < terms.length; index++) {
      const term = terms[index] ?? 0;
      let list = holders.get(term);
      if (!list) holders.set(term, (list = { texts: [], weights: [] }));
      list.texts.push(text);
      list.weights.push(weights[index] ?? 0);
    }
    yield;
  }

  // Only the lower triangle is filled.
  const products = new Float64Array(size * size);
  for (const { texts, weights } of holders.values()) {
    const rarity = Math.log((size + 1) / texts.length) ** 2;
    for (let first = 0; first < texts.length; first++) {
      const row = (texts[first] ?? 0) * size;
      const weight = (weights[first] ?? 0) * rarity;
      for (let second = 0; second <= first; second++) {
        const cell = row + (texts[second] ?? 0);
        products[cell] = (products[cell] ?? 0) + weight * (weights[second] ?? 0);
      }
    }
    if (texts.length > NEIGHBOURS) yield;
  }
  const lengths = profiles.map((_, text) => Math.sqrt(products[text * size + text] ?? 0) || 1);
  return lengths.map((length, a) =>
    new Float32Array(size).map((_, b) =>
      a === b ? 0 : (products[Math.max(a, b) * size + Math.min(a, b)] ?? 0) / length / (lengths[b] ?? 1),
    ),
  );
}
