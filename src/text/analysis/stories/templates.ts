import {
  isContent,
  kindOf,
  ownWords,
  WORD_KIND,
  wordOf,
  wordsIn,
  type WordCodes,
} from '../copies/word-codes.js';

/** The share of words in the same order from which other names or figures, or any other words, mean a template. */
const WITH_OTHER_FACTS = 0.5;
const WITH_OTHER_WORDS = 0.7;

/** Whether two openings are one form filled in twice. Separate reports of an event do not share their wording. */
export function shareTemplate(one: WordCodes, other: WordCodes): boolean {
  const own = [ownWords(one, wordsIn(other)), ownWords(other, wordsIn(one))];
  if (!own.every((words) => words.some(isContent))) return false;
  const haveOwnFacts = own.every((words) => words.some((code) => kindOf(code) >= WORD_KIND.capital));
  const share = longestCommonSubsequence(one, other) / Math.max(one.length, other.length);
  return share >= (haveOwnFacts ? WITH_OTHER_FACTS : WITH_OTHER_WORDS);
}

function longestCommonSubsequence(one: WordCodes, other: WordCodes): number {
  const lengths = new Int32Array(other.length + 1);
  for (const code of one) {
    let diagonal = 0;
    for (let index = 0; index < other.length; index++) {
      const above = lengths[index + 1] ?? 0;
      const isSame = wordOf(code) === wordOf(other[index] ?? 0);
      lengths[index + 1] = isSame ? diagonal + 1 : Math.max(above, lengths[index] ?? 0);
      diagonal = above;
    }
  }
  return lengths[other.length] ?? 0;
}
