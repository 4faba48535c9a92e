import { getOrInsert } from '../get-or-insert.js';
import { bitSetOf, intersect, unite, type BitSet } from '../math/bit-set.js';
import type { Condition, Query, QueryWord } from './parse-query.js';
import type { Postings } from './postings.js';

export { hasMember as isMarked } from '../math/bit-set.js';

export function markEntries(lists: ArrayLike<number>[], lastEntry: number): BitSet {
  return bitSetOf(lists, lastEntry + 1);
}

export function markPostings(lists: Postings[], lastEntry: number): BitSet {
  const entries = lists.map((postings) => postings.entries);
  return markEntries(entries, lastEntry);
}

/** Gives the entries that have a word. */
export type WordMarker = (word: QueryWord) => BitSet;

/** However often a query repeats a word, its postings are read once. */
export function wordMarker(lastEntry: number, listsOf: (word: QueryWord) => Postings[]): WordMarker {
  const known = new Map<string, BitSet>();
  return (word) => getOrInsert(known, spellingOf(word), () => markPostings(listsOf(word), lastEntry));
}

export function spellingOf({ text, isPrefix }: QueryWord): string {
  return isPrefix ? `${text}*` : text;
}

/**
 * Marks the entries that may satisfy the query; null when they are simply those that score.
 * Postings hold no positions, so a phrase of several words has still to be checked on each.
 */
export function markCandidates(query: Query, lastEntry: number, marksOf: WordMarker): BitSet | null {
  if (isAnyRankedWord(query)) return null;
  const none = markEntries([], lastEntry);
  const all = none.map((bits) => ~bits);

  function mark(condition: Condition, isNegated: boolean): BitSet {
    if (condition.kind === 'not') return mark(condition.part, !isNegated);
    if (condition.kind === 'phrase') {
      if (!isNegated) return condition.words.map(marksOf).reduce(intersect, all.slice());
      const word = onlyWordOf(condition);
      // An article that has all of a phrase's words may still lack the phrase.
      return word ? marksOf(word).map((bits) => ~bits) : all;
    }
    const needsAll = (condition.kind === 'all') !== isNegated;
    const marks = (needsAll ? all : none).slice();
    for (const part of condition.parts) (needsAll ? intersect : unite)(marks, mark(part, isNegated));
    return marks;
  }

  return mark(query.condition, false);
}

export function isAnyRankedWord({ condition, ranked }: Query): boolean {
  if (condition.kind !== 'any') return false;
  const words = new Set(condition.parts.map(onlyWordOf));
  return words.size === ranked.length && ranked.every((word) => words.has(word));
}

export function onlyWordOf(condition: Condition): QueryWord | undefined {
  return condition.kind === 'phrase' && condition.words.length === 1 ? condition.words[0] : undefined;
}
