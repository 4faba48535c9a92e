import type { Passage } from '../analysis/passage.js';
import { detectLanguage, type Token } from '../language/index.js';
import { toneOfWord, type ToneOfWord, type WordRole } from './lexicon.js';

export type Tonality = 'POSITIVE' | 'NEUTRAL' | 'NEGATIVE';

/** Both are null for a text in a language that has no word lists. */
export interface Tone {
  tonality: Tonality | null;
  /** From -1 to 1. */
  score: number | null;
}

// Pleasant words are everyday politeness; unpleasant ones are chosen. So bad news needs less evidence.
const POSITIVE_ABOVE = 0.05;
const NEGATIVE_BELOW = -0.03;
const WEIGHT_OF_BAD = 1.15;
/** In others the word lists meet only false friends, such as German "die". */
const LANGUAGES = ['en', 'uk', 'hi'];
/** In words. */
const NEGATION_REACH = 3;
/** A denial is negative by itself: "they did not answer". */
const VALENCE_OF_DENIAL = -1.2;
const VALENCE_OF_MOVE = 2.5;

interface Word extends ToneOfWord {
  /** Negation does not reach across punctuation. */
  clause: number;
}

/** The tone of a text; its title counts twice. */
export function measureTone(body: Passage, title?: Passage, language = detectLanguage(body.tokens)): Tone {
  if (!LANGUAGES.includes(language ?? '')) return { tonality: null, score: null };
  // A title that was cut from the opening, for want of one, says nothing more.
  const headline = title?.tokens.some(({ norm }, index) => norm !== body.tokens[index]?.norm)
    ? title
    : undefined;
  const sum = valenceOf(body) + (headline ? 2 * valenceOf(headline) : 0);
  const length = body.tokens.length + (headline?.tokens.length ?? 0);
  // Stray tone words add up like a random walk, with the square root of the length.
  const score = Math.round(1000 * Math.tanh(sum / (2 * Math.sqrt(length + 10)))) / 1000;
  // In a long text, one or two such words are chance.
  const margin = Math.min(length / 2000, 0.15);
  if (score > Math.max(POSITIVE_ABOVE, 2 * margin)) return { tonality: 'POSITIVE', score };
  return { tonality: score < Math.min(NEGATIVE_BELOW, -2 * margin) ? 'NEGATIVE' : 'NEUTRAL', score };
}

function valenceOf({ text, sentences }: Passage): number {
  return sentences.reduce((sum, { tokens }) => sum + valenceOfSentence(readWords(text, tokens)), 0);
}

function readWords(text: string, tokens: Token[]): Word[] {
  let isHeadline: boolean | undefined;
  let clause = 0;
  return tokens.map((token, index) => {
    const gap = text.slice(tokens[index - 1]?.end ?? token.start, token.start);
    const { role, valence } = toneOfWord(token);
    if (role === 'contrasting' || (gap !== ' ' && /[,;:()—]/.test(gap))) clause++;
    if (valence === 0 || index === 0 || !isCapitalised(token)) return { role, valence, clause };
    // Outside a headline, a capital makes a name: Hope Street.
    isHeadline ??= tokens.filter(isCapitalised).length > tokens.length * 0.6;
    return { role, valence: isHeadline ? valence : 0, clause };
  });
}

function isCapitalised(token: Token): boolean {
  return /^\p{Lu}\p{Ll}/u.test(token.text);
}

function valenceOfSentence(words: Word[]): number {
  let sum = 0;
  words.forEach(({ role, valence: ownValence }, index) => {
    if (role === 'contrasting') sum *= 0.5;
    if (role === 'negatingNext' || role === 'negatingPrevious') sum += VALENCE_OF_DENIAL;
    let valence = role === 'rising' || role === 'falling' ? valenceOfMove(words, index) : ownValence;
    if (valence === 0) return;
    if (words[index - 1]?.role === 'strengthening') valence *= 1.3;
    if (isDenied(words, index)) {
      // "Not good" is bad, but "not bad" is only faint praise, which must also make up for the denial.
      valence = valence > 0 ? -0.6 * valence : -0.5 * valence - VALENCE_OF_DENIAL;
    }
    sum += valence < 0 ? valence * WEIGHT_OF_BAD : valence;
  });
  return sum;
}

function isDenied(words: Word[], index: number): boolean {
  const holds = (near: Word[], role: WordRole): boolean =>
    near.some((word) => word.role === role && word.clause === words[index]?.clause);
  return (
    holds(words.slice(Math.max(index - NEGATION_REACH, 0), index), 'negatingNext') ||
    holds(words.slice(index + 1, index + 2 + NEGATION_REACH), 'negatingPrevious')
  );
}

/** "Profits fell" is bad and "losses fell" is good. What moves is the nearest such word, usually before the verb. */
function valenceOfMove(words: Word[], index: number): number {
  const direction = words[index]?.role === 'rising' ? 1 : -1;
  for (let distance = 1; distance <= 20; distance++) {
    for (const other of [words[index - distance], distance <= 5 ? words[index + distance] : undefined]) {
      if (other?.role === 'wanted') return direction * VALENCE_OF_MOVE;
      if (other?.role !== 'unwanted') continue;
      // The fall must also make up for the unwanted thing's own bad tone.
      return direction > 0 ? -VALENCE_OF_MOVE : VALENCE_OF_MOVE - other.valence * WEIGHT_OF_BAD;
    }
  }
  return direction * 0.5;
}
