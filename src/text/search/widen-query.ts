import { findPhrases, tokenize, type PhraseIndex } from '../language/index.js';
import { onlyWordOf } from './candidates.js';
import { toQueryWord, type Condition, type Query, type QueryWord } from './parse-query.js';
import { readSymbols } from './query-symbols.js';

/** For a phrase, the other phrases that a search for it should find. */
export type Thesaurus = PhraseIndex<string[]>;

interface Widening {
  typed: QueryWord[];
  others: QueryWord[][];
}

const MAX_ALTERNATIVES = 100;
/** What was typed counts for more than what stands in for it. */
const ALTERNATIVE_SHARE = 0.5;

/** Lets the thesaurus's phrases match in place of the typed ones. Quoted words and prefixes stay as they are. */
export function widenQuery(query: Query, text: string, thesaurus: Thesaurus): Query {
  const widenings = thesaurus.next ? findWidenings(text, thesaurus) : [];
  if (widenings.length === 0) return query;
  const added = widenings
    .filter(({ typed }) => holdsAll(query.ranked, typed))
    .flatMap(({ others }) => others.map((words) => words.filter((word) => !word.isStop)))
    .flatMap((words) => words.map((word) => ({ ...word, share: ALTERNATIVE_SHARE / words.length })))
    .filter((word) => !holdsAll(query.ranked, [word]));
  return { condition: widen(query.condition, widenings), ranked: [...query.ranked, ...added] };
}

function findWidenings(text: string, thesaurus: Thesaurus): Widening[] {
  const tokens = readSymbols(text).flatMap((symbol) =>
    typeof symbol === 'string' || symbol.isQuoted || symbol.endsInStar ? [] : symbol.tokens,
  );
  const byKey = new Map<string, Widening>();
  let room = MAX_ALTERNATIVES;
  for (const { value, words } of findPhrases(thesaurus, tokens)) {
    const typed = words.map(toQueryWord);
    const widening = byKey.get(keyOf(typed)) ?? { typed, others: [] };
    byKey.set(keyOf(typed), widening);
    const known = new Set([typed, ...widening.others].map(keyOf));
    for (const phrase of value) {
      if (room === 0) break;
      const other = tokenize(phrase).map(toQueryWord);
      if (other.length === 0 || known.has(keyOf(other))) continue;
      known.add(keyOf(other));
      widening.others.push(other);
      room--;
    }
  }
  return [...byKey.values()];
}

function widen(condition: Condition, widenings: Widening[]): Condition {
  const orOthers = (parts: Condition[], fitting: Widening[]): Condition => ({
    kind: 'any',
    parts: [
      ...parts,
      ...fitting.flatMap(({ others }) => others.map((words): Condition => ({ kind: 'phrase', words }))),
    ],
  });
  if (condition.kind === 'not') return { kind: 'not', part: widen(condition.part, widenings) };
  if (condition.kind === 'phrase') {
    const fitting = widenings.filter(({ typed }) => keyOf(typed) === keyOf(condition.words));
    return fitting.length > 0 ? orOthers([condition], fitting) : condition;
  }
  if (condition.kind === 'all') {
    return { kind: 'all', parts: condition.parts.map((part) => widen(part, widenings)) };
  }
  // Plain words side by side may spell a term of several words.
  const words = condition.parts.flatMap((part) => onlyWordOf(part) ?? []);
  return orOthers(
    condition.parts.map((part) => (onlyWordOf(part) ? part : widen(part, widenings))),
    widenings.filter(({ typed }) => holdsAll(words, typed)),
  );
}

function holdsAll(words: QueryWord[], wanted: QueryWord[]): boolean {
  return wanted.every(({ text, isStop }) => isStop || words.some((word) => word.text === text));
}

function keyOf(words: QueryWord[]): string {
  return words.map((word) => word.text).join(' ');
}
