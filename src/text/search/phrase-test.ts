// What postings cannot tell: whether words stand together. One pass over a text finds all of a query's phrases.
import { escapeRegExp } from 'es-toolkit/string';
import { isMarked, onlyWordOf, type Marks } from './candidates.js';
import { hasPhrase, phrasesOf, type Condition, type QueryWord } from './parse-query.js';

/** Whether an entry that the postings allow satisfies the query, given its stems. */
export type PhraseTest = (entry: number, stems: string) => boolean;

type Phrase = QueryWord[];

/** A tree of the phrases' beginnings. Only a last word can be a prefix, so only it stands for several terms. */
interface Beginning {
  next: Map<string, Beginning>;
  /** By last term, the phrases that it completes. */
  endings: Map<string, Phrase[]>;
}

/** Null when the postings tell all. */
export function phraseTest(
  condition: Condition,
  termsOf: (word: QueryWord) => readonly string[],
  marksOf: (word: QueryWord) => Marks,
): PhraseTest | null {
  const open = requirementsOf(condition).filter(hasPhrase);
  if (open.length === 0) return null;
  const phrases = open.flatMap(phrasesOf).filter((words) => words.length > 1);
  const findPhrases = phraseFinder(phrases, termsOf);
  return (entry, stems) => {
    const found = findPhrases(stems);
    function holds(part: Condition): boolean {
      const word = onlyWordOf(part);
      if (word) return isMarked(marksOf(word), entry);
      if (part.kind === 'phrase') return found.has(part.words);
      if (part.kind === 'not') return !holds(part.part);
      return part.kind === 'all' ? part.parts.every(holds) : part.parts.some(holds);
    }
    return open.every(holds);
  };
}

function requirementsOf(condition: Condition): Condition[] {
  return condition.kind === 'all' ? condition.parts.flatMap(requirementsOf) : [condition];
}

function phraseFinder(
  phrases: Phrase[],
  termsOf: (word: QueryWord) => readonly string[],
): (stems: string) => Set<Phrase> {
  const root: Beginning = { next: new Map(), endings: new Map() };
  for (const phrase of phrases) {
    const beginning = follow(
      root,
      phrase.slice(0, -1).flatMap(({ text }) => text.split(' ')),
    );
    for (const term of phrase.slice(-1).flatMap(termsOf)) {
      // The normal form of a ligature may be several words.
      const words = term.split(' ');
      const last = words.pop() ?? '';
      const { endings } = follow(beginning, words);
      endings.set(last, [...(endings.get(last) ?? []), phrase]);
    }
  }
  const firstWords = new RegExp(` (?=(?:${[...root.next.keys()].map(escapeRegExp).join('|')}) )`, 'g');

  return (stems) => {
    const found = new Set<Phrase>();
    firstWords.lastIndex = 0;
    while (found.size < phrases.length && firstWords.test(stems)) {
      let start = firstWords.lastIndex;
      for (let node: Beginning | undefined = root; node;) {
        const end = stems.indexOf(' ', start);
        if (end < 0) break;
        const word = stems.slice(start, end);
        node.endings.get(word)?.forEach((phrase) => found.add(phrase));
        node = node.next.get(word);
        start = end + 1;
      }
    }
    return found;
  };
}

/** Adds what the tree lacks. */
function follow(from: Beginning, words: string[]): Beginning {
  return words.reduce((node, word) => {
    const next = node.next.get(word) ?? { next: new Map(), endings: new Map() };
    node.next.set(word, next);
    return next;
  }, from);
}
