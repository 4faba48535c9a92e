import type { Passage } from '../passage.js';
import { SHINGLE_WORDS, shinglesOf } from './fingerprints.js';
import { encodeWords, type WordCodes } from './word-codes.js';

const MAX_OVERLAPS = 200;

/** A passage that an earlier article has too. */
export interface Overlap {
  sourceId: string;
  /** `text` is the article's text from `start` to `end`. */
  start: number;
  end: number;
  text: string;
}

export interface Uniqueness {
  /** The share of the words, from 0 to 1, outside shared passages. 0 when there are no words. */
  share: number;
  /** The longest ones, in the text's order. */
  overlaps: Overlap[];
  /** The shingles that no source has. */
  ownShingles: number[];
}

/** Wording that several sources have is put down to the first of them. Shingles in `own` are never shared. */
export function findOverlaps(
  passage: Passage,
  sources: readonly { id: string; words: WordCodes }[],
  own: ReadonlySet<number>,
): Uniqueness {
  const tokens = passage.sentences.flatMap((sentence) => sentence.tokens);
  const shingles = shinglesOf(encodeWords(passage));
  const unmatched = new Set(shingles);
  const sourceOf = new Map<number, string>();
  for (const { id, words } of sources) {
    for (const shingle of shinglesOf(words)) {
      if (!own.has(shingle) && unmatched.delete(shingle)) sourceOf.set(shingle, id);
    }
  }

  const runs: { sourceId: string; from: number; to: number }[] = [];
  let sharedWords = 0;
  shingles.forEach((shingle, from) => {
    const sourceId = sourceOf.get(shingle);
    if (sourceId === undefined) return;
    const to = Math.min(from + SHINGLE_WORDS, tokens.length);
    const last = runs.at(-1);
    sharedWords += to - Math.max(from, last?.to ?? 0);
    if (last?.sourceId === sourceId && last.to >= from) last.to = to;
    else runs.push({ sourceId, from, to });
  });

  const overlaps = runs
    .sort((one, other) => other.to - other.from - (one.to - one.from))
    .slice(0, MAX_OVERLAPS)
    .map(({ sourceId, from, to }) => {
      const [start, end] = [tokens[from]?.start ?? 0, tokens[to - 1]?.end ?? 0];
      return { sourceId, start, end, text: passage.text.slice(start, end) };
    })
    .sort((one, other) => one.start - other.start);
  return {
    share: tokens.length === 0 ? 0 : 1 - sharedWords / tokens.length,
    overlaps,
    ownShingles: [...unmatched],
  };
}
