import { getOrInsert } from '../get-or-insert.js';
import { loadLater } from '../load-later.js';
import { indexPhrases, normalize, tokenize, type PhraseIndex, type Token } from '../language/index.js';
import { cachedByStamp, type Stamped } from './stamped.js';

/** What admins have added to the built-in word lists. */
export interface VocabularyEntries {
  stopWords: { language: string; word: string }[];
  terms: { name: string; variants: string[] }[];
}

export interface Vocabulary extends Stamped {
  /** `VocabularyEntries`. One string reaches a thread far quicker than thousands of objects. */
  json: string;
}

export interface VocabularyIndex {
  /** The name of the term that each spelling stands for. */
  terms: PhraseIndex<string>;
  stopStemsByLanguage: Map<string | null, Set<string>>;
}

/** The tokeniser marks the stop words of these. */
const OWN_LANGUAGES = ['en', 'uk', 'hi'];
const otherStopLists = new Map<string, Set<string>>();

export const indexVocabulary = cachedByStamp(({ json }: Vocabulary): VocabularyIndex => {
  const { stopWords, terms } = JSON.parse(json) as VocabularyEntries;
  const stopStemsByLanguage = new Map<string | null, Set<string>>();
  for (const { language, word } of stopWords) {
    const stems = getOrInsert(stopStemsByLanguage, language, () => new Set());
    for (const { stem } of tokenize(word)) stems.add(stem);
  }
  const spellings = terms.flatMap(({ name, variants }) =>
    [name, ...variants].map((spelling) => [spelling, name] as const),
  );
  return { terms: indexPhrases(spellings), stopStemsByLanguage };
});

/** Tells the stop words that the tokeniser does not know: the admins' own, and those of other languages. */
export function extraStopWordsOf(
  vocabulary: VocabularyIndex,
  language: string | null,
): (word: Token) => boolean {
  const added = vocabulary.stopStemsByLanguage.get(language);
  const builtIn = language === null || OWN_LANGUAGES.includes(language) ? undefined : stopListOf(language);
  return (word) => added?.has(word.stem) === true || builtIn?.has(word.norm) === true;
}

const allStopLists = loadLater<Record<string, string[]>>('stopwords-iso');

function stopListOf(language: string): Set<string> | undefined {
  if (!Object.hasOwn(allStopLists(), language)) return undefined;
  return getOrInsert(otherStopLists, language, () => new Set(allStopLists()[language]?.map(normalize)));
}
