import { shinglesOf } from './fingerprints.js';
import { isFact, wordOf, type WordCodes } from './word-codes.js';

const ANCHOR_WORDS = 3;
/** A passage goes on over this many misread or replaced words in a row. */
const LONGEST_GAP = 4;

export interface Alignment {
  /** How many words stand in shared passages, those that differ there included. */
  shared: number;
  /** Of those, the names and numbers. */
  facts: number;
  /** Of those, the words that differ, other than one name or number in the place of another. */
  replacedWords: number;
}

/** Lays a text over another: from three equal words on, a passage lasts while the words mostly agree. */
export function align(words: WordCodes, other: WordCodes): Alignment {
  const anchors = new Map<number, number>();
  shinglesOf(other, ANCHOR_WORDS).forEach((shingle, position) => {
    if (!anchors.has(shingle)) anchors.set(shingle, position);
  });
  const shingles = shinglesOf(words, ANCHOR_WORDS);
  const result: Alignment = { shared: 0, replacedWords: 0, facts: 0 };
  let done = 0;
  for (let position = 0; position < shingles.length; position = Math.max(position + 1, done)) {
    const anchor = anchors.get(shingles[position] ?? 0);
    if (anchor === undefined) continue;
    const shift = anchor - position;
    const agrees = (at: number): boolean => wordOf(words[at] ?? 0) === wordOf(other[at + shift] ?? 0);
    const start = reach(position, -1, done - 1, agrees);
    const end = reach(position, 1, words.length, agrees) + 1;
    if (end - start <= ANCHOR_WORDS + 1 && end - start < words.length) continue;
    for (let at = start; at < end; at++) {
      const code = words[at] ?? 0;
      if (isFact(code)) result.facts++;
      if (!agrees(at) && !(isFact(code) && isFact(other[at + shift] ?? 0))) result.replacedWords++;
    }
    result.shared += end - start;
    done = end;
  }
  return result;
}

/** The last position that agrees, going from `from` towards `limit` until a gap is too long. */
function reach(from: number, step: number, limit: number, agrees: (position: number) => boolean): number {
  let last = from;
  for (let at = from + step; at !== limit && Math.abs(at - last) <= LONGEST_GAP + 1; at += step) {
    if (agrees(at)) last = at;
  }
  return last;
}
