// What the model sees of an article: its stems, pairs of stems, and runs of four letters, which relate the word
// forms and compounds that a stemmer misses. A feature is a hash, with its kind in the two lowest bits.
import { hashOf, type Token } from '../../language/index.js';
import type { SparseVector } from '../../math/sparse-vector.js';
import { addWeight, type Weights } from '../../math/weights.js';

export interface FeatureScale {
  placeOf: ReadonlyMap<number, number>;
  /** By place: the inverse document frequency. */
  rarities: Float32Array;
  rarityOfUnknown: number;
}

/** The subject is clear by then. */
export const READ_WORDS = 600;
/** Enough for `READ_WORDS`. */
export const READ_CHARACTERS = 6000;

const STEM = 0;
const LETTERS = 1;
const PAIR = 2;
/** By kind. The squares add up to 1, so that a vector's length is 1 at most. */
const KIND_WEIGHTS = [2 / 3, 2 / 3, 1 / 3];
const LETTERS_PER_RUN = 4;
const MAX_REMEMBERED_WORDS = 50_000;
const remembered = new Map<string, number[]>();

/** 31 bits, which V8 keeps without allocating. */
const featureOf = (hash: number, kind: number): number => ((hash >> 3) << 2) | kind;

export function featuresOfWord({ norm, hash, isStop, script }: Token): number[] {
  // All numbers with as many digits are one word: a year, a score.
  if (script === 'digits') return [featureOf(hashOf(norm.replace(/\d/g, '0')), STEM)];
  if (isStop) return [featureOf(~hash, STEM)];
  let features = remembered.get(norm);
  if (!features) {
    features = [featureOf(hash, STEM)];
    const letters = `<${norm}>`;
    for (let end = LETTERS_PER_RUN; end <= letters.length; end++) {
      features.push(featureOf(hashOf(letters.slice(end - LETTERS_PER_RUN, end)), LETTERS));
    }
    if (remembered.size >= MAX_REMEMBERED_WORDS) remembered.clear();
    remembered.set(norm, features);
  }
  return features;
}

export function countFeatures(title: Token[], body: Token[]): Weights<number> {
  const counts: Weights<number> = new Map();
  const add = (feature: number): void => addWeight(counts, feature, 1);
  for (const tokens of [title, body]) {
    let previous: Token | undefined;
    for (const token of tokens.slice(0, READ_WORDS)) {
      for (const feature of featuresOfWord(token)) add(feature);
      if (token.isStop) continue;
      if (previous) add(featureOf(Math.imul(previous.hash, 0x9e3779b1) ^ token.hash, PAIR));
      previous = token;
    }
  }
  return counts;
}

export function rarityOf(articlesWithFeature: number, articles: number): number {
  return 1 + Math.log((1 + articles) / (1 + articlesWithFeature));
}

/** TF-IDF. Unknown features take their share of the length, so an unfamiliar text scores near zero everywhere. */
export function toVector(counts: Weights<number>, scale: FeatureScale): SparseVector {
  const places = new Int32Array(counts.size);
  const values = new Float32Array(counts.size);
  const kinds = new Uint8Array(counts.size);
  let known = 0;
  const squares = [0, 0, 0];
  counts.forEach((count, feature) => {
    const place = scale.placeOf.get(feature);
    const rarity = place === undefined ? scale.rarityOfUnknown : (scale.rarities[place] ?? 0);
    const value = count === 1 ? rarity : (1 + Math.log(count)) * rarity;
    const kind = feature & 3;
    squares[kind] = (squares[kind] ?? 0) + value * value;
    if (place === undefined) return;
    places[known] = place;
    values[known] = value;
    kinds[known++] = kind;
  });
  const factors = KIND_WEIGHTS.map((weight, kind) => weight / Math.sqrt(squares[kind] || 1));
  for (let index = 0; index < known; index++) {
    (values[index] as number) *= factors[kinds[index] as number] as number;
  }
  return { places: places.subarray(0, known), values: values.subarray(0, known) };
}
