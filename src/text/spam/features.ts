import { decodeHTML } from 'entities';
import { hashOf, normalize, tokenize } from '../language/index.js';
import { SIGNALS, type Signal } from './signals.js';

/** A comment as the filter sees it: a sparse vector, and the general signals in it. */
export interface Example {
  slots: Uint32Array;
  values: Float32Array;
  signals: Signal[];
  /** How many of the slots stand for its wording. Those of the signals follow. */
  wordingLength: number;
}

export const SLOTS = 2 ** 20;
/** Bounds the time that learning takes. The signals read all of a comment. */
const LEARNT_CHARACTERS = 600;
const FRAGMENT_LENGTHS = [3, 4, 5];
const VALUE_OF_SIGNAL = 0.5;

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
  return {
    slots: Uint32Array.from(vector.keys()),
    values: Float32Array.from(vector.values()),
    signals,
    wordingLength,
  };
}

export function withoutSignals({ slots, values, wordingLength }: Example): Example {
  return {
    slots: slots.subarray(0, wordingLength),
    values: values.subarray(0, wordingLength),
    signals: [],
    wordingLength,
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
