import { readWord, type Word } from './words.js';

export interface Token extends Word {
  /** As written: `source.slice(start, end)`. */
  text: string;
  start: number;
  end: number;
}

const APOSTROPHE = "['’ʼ‘`´′ʹ]";
/** Continues a word but starts none: vowel signs, the nukta, accents, joiners, the soft hyphen. */
const MARK = String.raw`[\p{M}\u00ad\p{Join_Control}\u2060]`;
/** Scripts that put no spaces between words. Each character is a token, and a word is then a phrase. */
const UNSPACED = String.raw`[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const LETTER = String.raw`[[\p{L}\p{Nl}]--${UNSPACED}--${APOSTROPHE}]`;
/** All but the last letter of U.S. */
const INITIALS = String.raw`(?:[A-Z]\.){1,49}(?=[A-Z](?![A-Za-z]))`;
/** Punctuation inside a word: м'ята, 3.14. */
const JOINER = String.raw`${APOSTROPHE}(?=${LETTER})|(?<=\p{Nd})[.,](?=\p{Nd})`;
/** Tried first, as the Unicode classes are slower to look up. */
const COMMON = String.raw`[\u0900-\u0963a-zа-яі]`;
/** A token is cut after 100 characters. */
const WORD = String.raw`(?:${INITIALS})?[${LETTER}\p{Nd}](?:${COMMON}|[${LETTER}\p{Nd}${MARK}]|${JOINER}){0,99}`;
const TOKEN = new RegExp(String.raw`${WORD}|[[\p{L}\p{Nl}]&&${UNSPACED}]${MARK}{0,99}`, 'gv');
const TOKENS_PER_PART = 2000;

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

/** Neither a stop word nor a number. */
export function isContentWord({ isStop, script }: Token): boolean {
  return !isStop && script !== 'digits';
}

function readTokens(source: string, from: number, limit: number): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = from;
  for (let found; tokens.length < limit && (found = TOKEN.exec(source));) {
    const { 0: text, index: start } = found;
    const { norm, stem, hash, isStop, isCapitalised, script } = readWord(text);
    const end = start + text.length;
    if (norm) tokens.push({ text, start, end, norm, stem, hash, isStop, isCapitalised, script });
  }
  return tokens;
}
