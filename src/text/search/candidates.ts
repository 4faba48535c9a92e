import type { Condition, Query, QueryWord } from './parse-query.js';
import type { Postings } from './postings.js';

/**
 * Marks the entries that may satisfy the query; null when they are simply those that score.
 * Postings hold no positions, so a phrase of several words has still to be checked on each.
 */
export function markCandidates(
  query: Query,
  lastEntry: number,
  listsOf: (word: QueryWord) => Postings[],
): Uint8Array | null {
  if (isAnyRankedWord(query)) return null;
  // A multiple of four, so that marks can be intersected four at a time.
  const size = 4 * Math.ceil((lastEntry + 1) / 4);
  const filled = (value: number): Uint8Array => new Uint8Array(size).fill(value);

  // Each step clears or sets marks in place, so memory grows with a query's depth and not with its length.
  function keepOnly(marks: Uint8Array, condition: Condition, isNegated: boolean): void {
    if (condition.kind === 'not') return keepOnly(marks, condition.part, !isNegated);
    if (condition.kind === 'phrase') {
      for (const word of condition.words) {
        if (!isNegated) intersect(marks, setMarks(filled(0), listsOf(word), 1));
        // An article that has all of a phrase's words may still lack the phrase.
        else if (condition.words.length === 1) setMarks(marks, listsOf(word), 0);
      }
    } else if ((condition.kind === 'all') !== isNegated) {
      for (const part of condition.parts) keepOnly(marks, part, isNegated);
    } else {
      intersect(marks, markAny(condition.parts, isNegated));
    }
  }

  function markAny(parts: Condition[], isNegated: boolean): Uint8Array {
    const marks = filled(0);
    for (const part of parts) {
      const word = onlyWordOf(part);
      if (word && !isNegated) {
        setMarks(marks, listsOf(word), 1);
        continue;
      }
      const ofPart = filled(1);
      keepOnly(ofPart, part, isNegated);
      for (let entry = 0; entry < marks.length; entry++) if (ofPart[entry]) marks[entry] = 1;
    }
    return marks;
  }

  const candidates = filled(1);
  keepOnly(candidates, query.condition, false);
  return candidates;
}

export function isAnyRankedWord({ condition, ranked }: Query): boolean {
  if (condition.kind !== 'any') return false;
  const words = new Set(condition.parts.map(onlyWordOf));
  return words.size === ranked.length && ranked.every((word) => words.has(word));
}

export function onlyWordOf(condition: Condition): QueryWord | undefined {
  return condition.kind === 'phrase' && condition.words.length === 1 ? condition.words[0] : undefined;
}

function setMarks(marks: Uint8Array, lists: Postings[], value: number): Uint8Array {
  for (const { entries } of lists) {
    for (let index = 0; index < entries.length; index++) marks[entries[index] ?? 0] = value;
  }
  return marks;
}

function intersect(marks: Uint8Array, others: Uint8Array): void {
  const target = new Int32Array(marks.buffer);
  const source = new Int32Array(others.buffer);
  for (let index = 0; index < target.length; index++) {
    target[index] = (target[index] ?? 0) & (source[index] ?? 0);
  }
}
