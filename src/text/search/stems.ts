import { readWord } from '../language/words.js';
import { countTerms, type Weights } from '../math/weights.js';

/** Of an index entry's stems, those that are not stop words, in order. */
export function tellingStems(stems: string): string[] {
  return stems.split(/\s+/).filter((stem) => stem !== '' && !readWord(stem).isStop);
}

export function countStems(stems: string[]): Weights<string> {
  return countTerms([stems]);
}
