// What postings cannot tell: whether words stand together. One pass over a text finds all of a query's phrases.
import { escapeRegExp } from 'es-toolkit/string';
import { nodeOfPhrase, type PhraseIndex } from '../language/index.js';
import { isMarked, onlyWordOf, type WordMarker } from './candidates.js';
import { hasPhrase, phrasesOf, type Condition, type QueryWord } from './parse-query.js';

/** Whether an entry that the postings allow satisfies the query, given its stems. */
export type PhraseTest = (entry: number, stems: string) => boolean;

type Phrase = QueryWord[];
type TermsOf = (word: QueryWord) => readonly string[];

/** Null when the postings tell all. */
export function phraseTest(condition: Condition, termsOf: TermsOf, marksOf: WordMarker): PhraseTest | null {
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

function phraseFinder(phrases: Phrase[], termsOf: TermsOf): (stems: string) => Set<Phrase> {
  const root: PhraseIndex<Phrase> = {};
  for (const phrase of phrases) {
    // Only a last word can be a prefix, and stand for several terms. The normal form of a ligature may be several words.
    const opening = phrase.slice(0, -1).flatMap(({ text }) => text.split(' '));
    const beginning = nodeOfPhrase(root, opening);
    for (const term of phrase.slice(-1).flatMap(termsOf)) {
      (nodeOfPhrase(beginning, term.split(' ')).values ??= []).push(phrase);
    }
  }
  const anyFirstWord = [...(root.next?.keys() ?? [])].map(escapeRegExp).join('|');
  const firstWords = new RegExp(` (?=(?:${anyFirstWord}) )`, 'g');

  return (stems) => {
    const found = new Set<Phrase>();
    firstWords.lastIndex = 0;
    while (found.size < phrases.length && firstWords.test(stems)) {
      let start = firstWords.lastIndex;
      for (let node: PhraseIndex<Phrase> | undefined = root; node?.next;) {
        const end = stems.indexOf(' ', start);
        if (end < 0) break;
        node = node.next.get(stems.slice(start, end));
        node?.values?.forEach((phrase) => found.add(phrase));
        start = end + 1;
      }
    }
    return found;
  };
}
