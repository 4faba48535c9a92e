import { readWord, type Word } from './words.js';

export interface Token extends Word {
  /** As written: `source.slice(start, end)`. */
  text: string;
  start: number;
  end: number;
}

const UNKNOWN = 0;
const SEPARATOR = 1;
const LETTER = 2;
const DIGIT = 3;
/** Continues a word but starts none: vowel signs, the nukta, accents, joiners, the soft hyphen. */
const MARK = 4;
/** Of a script that puts no spaces between words. Each is a token, and a word is then a phrase. */
const UNSPACED = 5;

const APOSTROPHES = "'’ʼ‘`´′ʹ";
const LONGEST_TOKEN = 100;
const TOKENS_PER_PART = 2000;
const kinds = new Uint8Array(0x110000);

/** The words and numbers of a text, in order. Hyphens part words; apostrophes do not. */
export function tokenize(source: string): Token[] {
  return readTokens(source, 0, Infinity);
}

/** The same tokens, for a caller that must be able to pause within a long text. */
export function* tokenizeInParts(source: string): Generator<Token[]> {
  for (let start: number | undefined = 0; start !== undefined;) {
    const tokens = readTokens(source, start, TOKENS_PER_PART);
    yield tokens;
    start = tokens[TOKENS_PER_PART - 1]?.end;
  }
}

function readTokens(source: string, from: number, limit: number): Token[] {
  const tokens: Token[] = [];
  let start = from;
  while (start < source.length && tokens.length < limit) {
    const kind = kindAt(source, start);
    if (kind === SEPARATOR || kind === MARK) {
      start += widthAt(source, start);
      continue;
    }
    const end = kind === UNSPACED ? endOfCharacter(source, start) : endOfWord(source, start);
    const text = source.slice(start, end);
    const { norm, stem, hash, isStop, script } = readWord(text);
    if (norm) tokens.push({ text, start, end, norm, stem, hash, isStop, script });
    start = end;
  }
  return tokens;
}

function endOfWord(source: string, start: number): number {
  let end = start;
  while (end < source.length && end - start < LONGEST_TOKEN) {
    const kind = kindAt(source, end);
    if (kind === UNSPACED || (kind === SEPARATOR && !joins(source, start, end))) break;
    end += widthAt(source, end);
  }
  return end;
}

function endOfCharacter(source: string, start: number): number {
  let end = start + widthAt(source, start);
  while (end - start < LONGEST_TOKEN && kindAt(source, end) === MARK) end += widthAt(source, end);
  return end;
}

/** Whether the punctuation at `index` is inside a word: м'ята, 3.14, U.S. */
function joins(source: string, start: number, index: number): boolean {
  const character = source.charAt(index);
  if (character === ' ') return false;
  const next = kindAt(source, index + 1);
  if (next === DIGIT) return (character === '.' || character === ',') && kindAt(source, index - 1) === DIGIT;
  if (next !== LETTER) return false;
  if (character === '.') {
    return (
      /^(?:[A-Z]\.)+[A-Z](?![A-Za-z])/.exec(source.slice(start, index + 3))?.[0].length === index + 2 - start
    );
  }
  return APOSTROPHES.includes(character);
}

function widthAt(source: string, index: number): number {
  return (source.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
}

function kindAt(source: string, index: number): number {
  const code = source.codePointAt(index) ?? 0;
  const known = kinds[code] ?? UNKNOWN;
  return known === UNKNOWN ? (kinds[code] = classify(String.fromCodePoint(code))) : known;
}

function classify(character: string): number {
  if (APOSTROPHES.includes(character)) return SEPARATOR;
  if (/\p{M}|\u00ad|\u200c|\u200d|\u2060/u.test(character)) return MARK;
  if (/\p{Nd}/u.test(character)) return DIGIT;
  if (!/[\p{L}\p{Nl}]/u.test(character)) return SEPARATOR;
  return /[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u.test(
    character,
  )
    ? UNSPACED
    : LETTER;
}
