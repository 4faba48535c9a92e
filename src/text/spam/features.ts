import { decodeHTML } from 'entities';
import { hashOf, normalize, tokenize } from '../language/index.js';
import type { Sample } from '../math/svm.js';
import { SIGNALS } from './signals.js';

export type Features = Required<Omit<Sample, 'isPositive' | 'cost'>>;

/** A comment as the filter sees it. */
export interface Example {
  /** The names of the general signals in it. */
  signals: string[];
  whole: Features;
  /** With the signals hidden. `whole` teaches little about spam that they catch, and so misses its rewordings. */
  wording: Features;
}

export const SLOTS = 2 ** 20;
/** Bounds the time that learning takes. The signals read all of a comment. */
const LEARNT_CHARACTERS = 600;
const FRAGMENT_LENGTHS = [3, 4, 5];
const VALUE_OF_SIGNAL = 0.5;
const PRIOR_WITHOUT_SIGNALS = -1;
/** However many signals agree, verdicts can still outweigh them. */
const HIGHEST_PRIOR = 1;

/** The same for texts that differ only in case, spacing, invisible characters or look-alike letter forms. */
export function levelled(text: string): string {
  return normalize(decodeHTML(text)).replace(/\s+/g, ' ').trim();
}

export function readExample(comment: string): Example {
  const text = levelled(comment);
  const signals = SIGNALS.filter((signal) => signal.isIn(text));
  const start = text.slice(0, LEARNT_CHARACTERS);
  const vector = new Map<number, number>();
  function add(feature: string, value: number): void {
    vector.set(hashOf(feature) & (SLOTS - 1), value);
  }

  // Each group has the same length as a vector, so that a long comment weighs no more than a short one.
  for (const group of [fragmentsOf(start), wordsOf(start)]) {
    for (const feature of group) add(feature, Math.sqrt(0.5 / group.size));
  }
  const wordingLength = vector.size;
  for (const { name } of signals) add(`signal:${name}`, VALUE_OF_SIGNAL);
  const [places, values] = [Int32Array.from(vector.keys()), Float32Array.from(vector.values())];
  const firstOf = (length: number, prior: number): Features => ({
    vector: { places: places.subarray(0, length), values: values.subarray(0, length) },
    squaredLength: values.subarray(0, length).reduce((sum, value) => sum + value * value, 0),
    prior,
  });
  const prior = signals.reduce((sum, { weight }) => sum + weight, PRIOR_WITHOUT_SIGNALS);
  return {
    signals: signals.map(({ name }) => name),
    whole: firstOf(vector.size, Math.min(prior, HIGHEST_PRIOR)),
    wording: firstOf(wordingLength, PRIOR_WITHOUT_SIGNALS),
  };
}

/** Runs of characters survive misspelling and inflection. */
function fragmentsOf(text: string): Set<string> {
  const padded = ` ${text.replace(/\d/g, '0')} `;
  const fragments = new Set<string>();
  for (const length of FRAGMENT_LENGTHS) {
    for (let end = length; end <= padded.length; end++) fragments.add(padded.slice(end - length, end));
  }
  return fragments;
}

function wordsOf(text: string): Set<string> {
  return new Set(tokenize(text).map(({ stem }) => `word:${stem}`));
}
