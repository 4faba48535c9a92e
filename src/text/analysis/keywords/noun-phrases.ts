import type { Token } from '../../language/index.js';
import { englishRoleOf, hasCapital, roleOf, type Role } from './word-roles.js';

/** A word, or words joined by hyphens, which a keyword never cuts: "state-of-the-art", "COVID-19". */
export interface Unit {
  words: Token[];
  isHead: boolean;
}

export interface PhraseContext {
  text: string;
  isEnglish: boolean;
  /** Capitals then say nothing about names. */
  isHeadline: boolean;
  isExtraStopWord: (word: Token) => boolean;
}

const LONGEST_COMPOUND = 5;

/** The stretches of a sentence that hold only modifiers and heads, one space apart, and end in a head. */
export function nounPhrasesOf(tokens: Token[], context: PhraseContext): Unit[][] {
  const phrases: Unit[][] = [];
  let phrase: Unit[] = [];
  let phraseEnd = -1;
  for (let start = 0, end = 1; start < tokens.length; start = end++) {
    while (isJoined(context.text, tokens[end - 1], tokens[end], '-‐‑')) end++;
    const role =
      end - start > 1 ? roleOfCompound(tokens, start, end, context) : roleAt(tokens, start, context);
    if (role === 'break') continue;
    if (phraseEnd !== start || !isJoined(context.text, tokens[start - 1], tokens[start], ' \u00a0')) {
      phrase = [];
      phrases.push(phrase);
    }
    phrase.push({ words: tokens.slice(start, end), isHead: role === 'head' });
    phraseEnd = context.isEnglish && closesPhrase(tokens[end - 1] as Token) ? -1 : end;
  }
  for (const units of phrases) units.length = units.findLastIndex((unit) => unit.isHead) + 1;
  return phrases;
}

/** What follows an English possessive or plural is a verb or another phrase. */
function closesPhrase({ text }: Token): boolean {
  return (
    /['’]s$/.test(text) ||
    (/^[a-z]+[^suica]s$/.test(text) && !/^(?:news|sports|arms|sales|rights|series)$/.test(text))
  );
}

function isJoined(text: string, one: Token | undefined, next: Token | undefined, joiners: string): boolean {
  return one !== undefined && next?.start === one.end + 1 && joiners.includes(text.charAt(one.end));
}

function roleAt(tokens: Token[], index: number, context: PhraseContext): Role {
  const word = tokens[index] as Token;
  if (context.isExtraStopWord(word)) return 'break';
  const before = tokens[index - 1];
  const role = roleOf(word, before);
  if (role !== 'head' || !context.isEnglish) return role;
  const isName = before && !context.isHeadline && hasCapital(word);
  return isName ? 'head' : englishRoleOf(word, before, tokens[index + 1]);
}

function roleOfCompound(tokens: Token[], start: number, end: number, context: PhraseContext): Role {
  const words = tokens.slice(start, end);
  const isTelling = (word: Token): boolean => roleOf(word) !== 'break' && !context.isExtraStopWord(word);
  if (words.length > LONGEST_COMPOUND || !words.some(isTelling)) return 'break';
  return words.at(-1)?.script === 'digits' || roleAt(tokens, end - 1, context) === 'head'
    ? 'head'
    : 'modifier';
}
