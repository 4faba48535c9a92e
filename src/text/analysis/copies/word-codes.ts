import type { Token } from '../../language/index.js';
import { readWord } from '../../language/words.js';
import type { Passage } from '../passage.js';

/** A text as one number for each word: a hash of the stem's shape, with the word's kind in the three lowest bits. */
export type WordCodes = Int32Array;

export interface Signature {
  title: WordCodes;
  body: WordCodes;
  /** Whether audio or video is attached, which makes the body a description. */
  hasMedia?: boolean;
}

/** `capital` opens a sentence, so it may be a name. `year` is one set off as in a citation: "Lancet. 2011". */
export const WORD_KIND = { stop: 0, plain: 1, initial: 2, capital: 3, name: 4, number: 5, year: 6 } as const;

/** Characters that print alike, and that OCR takes for one another. */
const LOOK_ALIKES = [
  'oace0',
  'li1',
  'tf',
  'hb',
  'nu',
  's5',
  'vy',
  'gq9',
  'ое',
  'ії',
  'инп',
  'шщ',
  'बव',
  'घध',
  'भम',
];
const SHAPES = new Uint16Array(0x1000).map((_, code) => code);
for (const group of LOOK_ALIKES) {
  for (const letter of group) SHAPES[letter.charCodeAt(0)] = group.charCodeAt(0);
}

export function encodeWords({ text, sentences }: Passage): WordCodes {
  const codes: number[] = [];
  for (const { tokens } of sentences) {
    for (const token of tokens) {
      const kind = kindOfToken(token, token === tokens[0], text);
      codes.push((hashOfShape(token.stem, kind >= WORD_KIND.number) << 3) | kind);
    }
  }
  return Int32Array.from(codes);
}

function kindOfToken(token: Token, opensSentence: boolean, text: string): number {
  if (token.script === 'digits' && !/^\d\p{L}{3}/u.test(token.norm)) {
    const before = text.slice(Math.max(0, token.start - 3), token.start);
    const isYear = /^(?:1[89]|20)\d\d$/.test(token.norm) && /[.,;(] ?$/.test(before) && !/\d, $/.test(before);
    return isYear ? WORD_KIND.year : WORD_KIND.number;
  }
  if (token.isCapitalised && token.text.length === 1) return WORD_KIND.initial;
  if (token.isStop) return WORD_KIND.stop;
  if (!token.isCapitalised) return WORD_KIND.plain;
  return opensSentence ? WORD_KIND.capital : WORD_KIND.name;
}

const WORDS_PER_ADDRESS = 100;
const ADDRESS_WORDS = ['http', 'https'].map((scheme) => hashOfShape(readWord(scheme).stem, false));

function startsAddress(code: number): boolean {
  return ADDRESS_WORDS.includes(wordOf(code));
}

/** Whether a body prints as many web addresses as a channel's blurb does, and an article does not. */
export function isBlurb(body: WordCodes): boolean {
  return body.length > 0 && body.filter(startsAddress).length * WORDS_PER_ADDRESS >= body.length;
}

function hashOfShape(word: string, isNumber: boolean): number {
  let hash = 1;
  for (let index = 0; index < word.length; index++) {
    const code = word.charCodeAt(index);
    hash = extendHash(hash, isNumber ? code : (SHAPES[code] ?? code));
  }
  return hash >> 3;
}

export function extendHash(hash: number, next: number): number {
  const mixed = Math.imul(hash ^ next, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function wordOf(code: number): number {
  return code >> 3;
}

export function kindOf(code: number): number {
  return code & 7;
}

export function isContent(code: number): boolean {
  return kindOf(code) !== WORD_KIND.stop && kindOf(code) !== WORD_KIND.initial;
}

export function isNumber(code: number): boolean {
  return kindOf(code) >= WORD_KIND.number;
}

/** A name or a number. */
export function isFact(code: number): boolean {
  return kindOf(code) >= WORD_KIND.name;
}

export function wordsIn(...texts: WordCodes[]): Set<number> {
  const words = new Set<number>();
  for (const text of texts) for (const code of text) words.add(wordOf(code));
  return words;
}

/** The words of a text that are not among `known`. */
export function ownWords(text: WordCodes, known: ReadonlySet<number>): WordCodes {
  return text.filter((code) => !known.has(wordOf(code)));
}
