import type { Condition, Query, QueryWord } from './parse-query.js';
import type { Postings } from './postings.js';

/** A bit for each entry. */
export type Marks = Int32Array;

export function isMarked(marks: Marks, entry: number): boolean {
  return (((marks[entry >> 5] ?? 0) >> (entry & 31)) & 1) === 1;
}

export function markEntries(lists: ArrayLike<number>[], lastEntry: number): Marks {
  const marks = new Int32Array((lastEntry >> 5) + 1);
  for (const entries of lists) {
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index] ?? 0;
      marks[entry >> 5] = (marks[entry >> 5] ?? 0) | (1 << (entry & 31));
    }
  }
  return marks;
}

/** Gives the entries that have a word. However often a query repeats the word, its postings are read once. */
export function wordMarker(
  lastEntry: number,
  listsOf: (word: QueryWord) => Postings[],
): (word: QueryWord) => Marks {
  const known = new Map<string, Marks>();
  return (word) => {
    const marks =
      known.get(spellingOf(word)) ??
      markEntries(
        listsOf(word).map(({ entries }) => entries),
        lastEntry,
      );
    known.set(spellingOf(word), marks);
    return marks;
  };
}

export function spellingOf({ text, isPrefix }: QueryWord): string {
  return isPrefix ? `${text}*` : text;
}

/**
 * Marks the entries that may satisfy the query; null when they are simply those that score.
 * Postings hold no positions, so a phrase of several words has still to be checked on each.
 */
export function markCandidates(
  query: Query,
  lastEntry: number,
  marksOf: (word: QueryWord) => Marks,
): Marks | null {
  if (isAnyRankedWord(query)) return null;
  const none = markEntries([], lastEntry);
  const all = none.map((bits) => ~bits);

  function mark(condition: Condition, isNegated: boolean): Marks {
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

function intersect(marks: Marks, others: Marks): Marks {
  for (let index = 0; index < marks.length; index++) {
    marks[index] = (marks[index] ?? 0) & (others[index] ?? 0);
  }
  return marks;
}

function unite(marks: Marks, others: Marks): Marks {
  for (let index = 0; index < marks.length; index++) {
    marks[index] = (marks[index] ?? 0) | (others[index] ?? 0);
  }
  return marks;
}
