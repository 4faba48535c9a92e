import { isCitation } from './citations.js';
import { extendHash, isContent, wordOf, type Signature, type WordCodes } from './word-codes.js';

export const SHINGLE_WORDS = 5;
/** Any passage of `SHINGLE_WORDS + WIDEST_WINDOW - 1` words holds a fingerprint. */
const WIDEST_WINDOW = 12;
/** A short text gets a narrower window, so that it still has about twice this many fingerprints. */
const FEWEST_WINDOWS = 12;

/** The hash of the `length` words from each position on. A shorter text is one shingle. */
export function shinglesOf(words: WordCodes, length: number = SHINGLE_WORDS): Int32Array {
  const size = Math.min(length, words.length);
  const shingles = new Int32Array(size === 0 ? 0 : words.length - size + 1);
  for (let start = 0; start < shingles.length; start++) {
    shingles[start] = hashOfWords(words, start, start + size);
  }
  return shingles;
}

/** What goes into the index. A citation is found by its title, as its body is written in many ways. */
export function fingerprintsOf({ title, body }: Signature): number[] {
  return winnow(isCitation(body) ? title.filter(isContent) : body);
}

/**
 * Shingles picked by winnowing (Schleimer, Wilkerson and Aiken, 2003), and the hash of the whole text,
 * which finds an exact copy among any number of similar notices.
 */
function winnow(words: WordCodes): number[] {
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

function hashOfWords(words: WordCodes, start: number, end: number): number {
  let hash = 1;
  for (let index = start; index < end; index++) hash = extendHash(hash, wordOf(words[index] ?? 0));
  return hash;
}
