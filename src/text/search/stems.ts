import { readWord } from '../language/words.js';

/** Of an index entry's stems, those that are not stop words, in order. */
export function tellingStems(stems: string): string[] {
  return stems.split(/\s+/).filter((stem) => stem !== '' && !readWord(stem).isStop);
}

export function countStems(stems: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  return counts;
}
