import { tokenize, type Token } from '../language/index.js';
import type { Passage } from './passage.js';
import { cachedByStamp, type Stamped } from './stamped.js';

export interface Rules extends Stamped {
  categories: { id: string; rules: string[] }[];
}

/** Rules by their first stem, so that matching costs the same however many there are. */
export type RuleIndex = ReadonlyMap<string, { categoryId: string; words: Token[] }[]>;

const TITLE_WEIGHT = 3;

export const indexRules = cachedByStamp(({ categories }: Rules): RuleIndex => {
  const index = new Map<string, { categoryId: string; words: Token[] }[]>();
  for (const { id, rules } of categories) {
    for (const words of rules.map(tokenize)) {
      if (!words[0]) continue;
      const alike = index.get(words[0].stem) ?? [];
      alike.push({ categoryId: id, words });
      index.set(words[0].stem, alike);
    }
  }
  return index;
});

/** The ids of the categories with a rule that occurs within one sentence, most matches first. */
export function matchCategories(rules: RuleIndex, title: Passage, body: Passage): string[] {
  const scores = new Map<string, number>();
  for (const passage of [title, body]) {
    for (const { tokens } of passage.sentences) {
      tokens.forEach((token, start) => {
        for (const { categoryId, words } of rules.get(token.stem) ?? []) {
          if (!words.every((word, offset) => isSameWord(word, tokens[start + offset]))) continue;
          scores.set(categoryId, (scores.get(categoryId) ?? 0) + (passage === title ? TITLE_WEIGHT : 1));
        }
      });
    }
  }
  return [...scores].sort((one, other) => other[1] - one[1]).map(([id]) => id);
}

/** "IT" and "it" share a stem, but only one is a stop word. */
function isSameWord(word: Token, other: Token | undefined): boolean {
  return word.stem === other?.stem && word.isStop === other.isStop;
}
