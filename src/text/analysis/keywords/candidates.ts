import { findPhrases, type Token } from '../../language/index.js';
import { countTerms, type Weights } from '../../math/weights.js';
import { extendHash } from '../copies/word-codes.js';
import { spellingOf, type Passage } from '../passage.js';
import { extraStopWordsOf, type VocabularyIndex } from '../vocabulary.js';
import { nounPhrasesOf, type Unit } from './noun-phrases.js';

/** A phrase as the article alone rates it, before the store has a say. */
export interface KeywordCandidate {
  text: string;
  /** The hashes of its stems. */
  terms: number[];
  weight: number;
}

interface Occurrence {
  passage: Passage;
  words: Token[];
  /** What it adds to the phrase's count. */
  count: number;
  lengthWeight: number;
  /** The dictionary's name for it. */
  name?: string;
}

interface Phrase {
  /** The occurrence that gives the spelling, and its rank. */
  best: Occurrence;
  spellingRank: number;
  count: number;
  lengthWeight: number;
  firstAt: number;
  isInTitle: boolean;
}

/** By the dictionary's name, or else by a hash of the stems. */
type Phrases = Map<string | number, Phrase>;

const MAX_CANDIDATES = 40;
const WEIGHT_BY_LENGTH = [0, 0.3, 1, 1, 0.7, 0.4];
/** "solar farm" within "large solar farm", and within "solar farm owner". */
const COUNT_AS_ENDING = 0.1;
const COUNT_AS_INNER_PART = 0.03;
const DICTIONARY_WEIGHT = 1.5;
const TITLE_WEIGHT = 1.35;
/** In characters: a phrase that starts this far in has lost half of the lead's advantage. */
const LEAD_LENGTH = 500;
/** Endings of Ukrainian's and Hindi's other cases. */
const OBLIQUE_ENDING = /(?:ого|ому|ої|их|ими?|[аяое]ми?|[ая]х|[оеє]ю|[ії]в|[ую]|ों|ओं)$/;

export function findKeywordCandidates(
  title: Passage,
  body: Passage,
  language: string | null,
  vocabulary: VocabularyIndex,
): KeywordCandidate[] {
  const phrases: Phrases = new Map();
  const wordCounts = countTerms([title, body].map(({ tokens }) => tokens.map(({ hash }) => hash)));
  const isExtraStopWord = extraStopWordsOf(vocabulary, language);
  for (const passage of [title, body]) {
    const isHeadline = passage === title;
    const context = { text: passage.text, isEnglish: language === 'en', isHeadline, isExtraStopWord };
    for (const { tokens } of passage.sentences) {
      const listed = dictionaryTermsIn(passage, tokens, vocabulary);
      const found: Occurrence[] = [];
      for (const units of nounPhrasesOf(tokens, context)) addParts(found, passage, units);
      for (const occurrence of listed.length > 0 ? withListed(found, listed) : found) {
        count(phrases, occurrence, rankSpelling(occurrence, tokens, isHeadline), isHeadline);
      }
    }
  }
  return [...phrases.values()]
    .map((phrase) => ({ best: phrase.best, weight: weightOf(phrase, wordCounts) }))
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MAX_CANDIDATES)
    .map(({ best, weight }) => ({
      text: best.name ?? spellingOf(best.passage, best.words),
      terms: termsOf(best),
      weight,
    }));
}

function dictionaryTermsIn(passage: Passage, tokens: Token[], vocabulary: VocabularyIndex): Occurrence[] {
  const matches = findPhrases(vocabulary.terms, tokens);
  return matches.map(({ value: name, words }) => ({
    passage,
    words,
    name,
    count: 1,
    lengthWeight: DICTIONARY_WEIGHT,
  }));
}

/** A term's variants are one keyword, so none of them competes under its own spelling. */
function withListed(found: Occurrence[], listed: Occurrence[]): Occurrence[] {
  const listedWords = new Set(listed.flatMap(({ words }) => words));
  return [...listed, ...found.filter(({ words }) => !words.every((word) => listedWords.has(word)))];
}

/** The noun phrase itself and each part of it that ends in a head. */
function addParts(parts: Occurrence[], passage: Passage, units: Unit[]): void {
  for (let start = 0; start < units.length; start++) {
    let words: Token[] = [];
    units.slice(start, start + WEIGHT_BY_LENGTH.length - 1).forEach((unit, offset) => {
      words = [...words, ...unit.words];
      if (!unit.isHead) return;
      const countAtEnd = start === 0 ? 1 : COUNT_AS_ENDING;
      const count = start + offset + 1 === units.length ? countAtEnd : COUNT_AS_INNER_PART;
      parts.push({ passage, words, count, lengthWeight: WEIGHT_BY_LENGTH[offset + 1] ?? 0 });
    });
  }
}

/** Prefers the plain case, then a place where no capital is owed to a headline or the start of a sentence. */
function rankSpelling({ words }: Occurrence, sentence: Token[], isHeadline: boolean): number {
  const first = words[0] as Token;
  const rankInBody = first === sentence[0] ? 1 : 2;
  const rank = isHeadline ? 0 : rankInBody;
  return first.script !== 'latin' && words.some((word) => OBLIQUE_ENDING.test(word.norm)) ? rank - 3 : rank;
}

function count(phrases: Phrases, found: Occurrence, spellingRank: number, isInTitle: boolean): void {
  const { words, name, count, lengthWeight } = found;
  const key = name ?? words.reduce((hash, word) => extendHash(hash, word.hash), 1);
  const known = phrases.get(key);
  if (!known) {
    const firstAt = isInTitle ? 0 : (words[0]?.start ?? 0);
    phrases.set(key, { best: found, spellingRank, count, lengthWeight, firstAt, isInTitle });
    return;
  }
  known.count += count;
  if (spellingRank > known.spellingRank) Object.assign(known, { best: found, spellingRank });
}

function termsOf({ words }: Occurrence): number[] {
  return words.filter((word) => !word.isStop).map((word) => word.hash);
}

/** A phrase gains by recurring, by words that recur elsewhere in the article, and by coming early. */
function weightOf(phrase: Phrase, wordCounts: Weights<number>): number {
  const terms = termsOf(phrase.best);
  const recurrence = terms.reduce((sum, term) => sum + Math.log(wordCounts.get(term) ?? 1), 0) / terms.length;
  const earliness = (1 + 2 / (1 + phrase.firstAt / LEAD_LENGTH)) * (phrase.isInTitle ? TITLE_WEIGHT : 1);
  return Math.sqrt(phrase.count) * Math.exp(0.4 * recurrence) * earliness * phrase.lengthWeight;
}
