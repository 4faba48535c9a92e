import { loadLater } from '../load-later.js';

const lexicon = loadLater<Record<string, string[]>>('wink-lexicon/src/lexicon.js');

/** The Penn Treebank tags of a common English word, the usual one first. */
export function englishTagsOf(word: string): string[] | undefined {
  return Object.hasOwn(lexicon(), word) ? lexicon()[word] : undefined;
}
