import type { Sentence } from '../language/index.js';

/** A text as one number for each word: the stem's hash, with the word's kind in the two lowest bits. */
export type WordCodes = Int32Array;

export const WORD_KIND = { stop: 0, plain: 1, name: 2, number: 3 } as const;

const SHINGLE_WORDS = 5;
/** Any passage of `SHINGLE_WORDS + WIDEST_WINDOW - 1` words holds a fingerprint. */
const WIDEST_WINDOW = 12;
/** A short text gets a narrower window, so that it still has about twice this many fingerprints. */
const FEWEST_WINDOWS = 12;

export function encodeWords(sentences: readonly Sentence[]): WordCodes {
  const codes: number[] = [];
  for (const { tokens } of sentences) {
    tokens.forEach((token, position) => {
      let kind: number = WORD_KIND.plain;
      if (token.isStop) kind = WORD_KIND.stop;
      else if (token.script === 'digits') kind = WORD_KIND.number;
      else if (position > 0 && token.text[0] !== token.norm[0]) kind = WORD_KIND.name;
      codes.push((token.hash << 2) | kind);
    });
  }
  return Int32Array.from(codes);
}

export function stemOfCode(code: number): number {
  return code >> 2;
}

export function kindOfCode(code: number): number {
  return code & 3;
}

export function extendHash(hash: number, next: number): number {
  const mixed = Math.imul(hash ^ next, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** The hash of the `SHINGLE_WORDS` words from each position on. A shorter text is one shingle. */
export function shinglesOf(words: WordCodes): Int32Array {
  const size = Math.min(SHINGLE_WORDS, words.length);
  const shingles = new Int32Array(size === 0 ? 0 : words.length - size + 1);
  return shingles.map((_, start) => hashOfWords(words, start, start + size));
}

/**
 * The shingles that go into the index, picked by winnowing (Schleimer, Wilkerson and Aiken, 2003),
 * and the hash of the whole text, which finds an exact copy among any number of similar notices.
 */
export function fingerprintsOf(words: WordCodes): number[] {
  if (words.length === 0) return [];
  const shingles = shinglesOf(words);
  const window = Math.min(WIDEST_WINDOW, Math.ceil(shingles.length / FEWEST_WINDOWS));
  const picked = new Set([hashOfWords(words, 0, words.length)]);
  for (let start = 0; start + window <= shingles.length; start++) {
    let least = 0x7fffffff;
    for (let index = start; index < start + window; index++) least = Math.min(least, shingles[index] ?? 0);
    picked.add(least);
  }
  return [...picked];
}

/** The share of the words, from 0 to 1, that stand in a shingle that one of the others has too. */
export function sharedShare(words: WordCodes, others: readonly WordCodes[]): number {
  const shingles = shinglesOf(words);
  const unmatched = new Set(shingles);
  for (const other of others) for (const shingle of shinglesOf(other)) unmatched.delete(shingle);
  let shared = 0;
  let sharedUntil = 0;
  shingles.forEach((shingle, start) => {
    if (unmatched.has(shingle)) return;
    const end = Math.min(start + SHINGLE_WORDS, words.length);
    shared += end - Math.max(start, sharedUntil);
    sharedUntil = end;
  });
  return shared / Math.max(1, words.length);
}

function hashOfWords(words: WordCodes, start: number, end: number): number {
  let hash = 1;
  for (let index = start; index < end; index++) hash = extendHash(hash, stemOfCode(words[index] ?? 0));
  return hash;
}
