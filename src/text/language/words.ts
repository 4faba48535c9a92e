import { stemmer as stemHindi } from '@orama/stemmers/indian';
// Orama's English stemmer cuts "election" to "elec", apart from "elect".
import { stemmer as stemEnglish } from 'stemmer';
import { stemUkrainian } from './stem-ukrainian.js';
import { ACRONYMS_LIKE_STOP_WORDS, STOP_WORDS } from './stop-words.js';

export type Script = 'latin' | 'cyrillic' | 'devanagari' | 'digits' | 'other';

export interface Word {
  /** In lower case and one spelling. */
  norm: string;
  /** Shared by the word's inflected forms. The script picks the stemmer, so it needs no language. */
  stem: string;
  /** The stem as a signed 32-bit number. */
  hash: number;
  isStop: boolean;
  isCapitalised: boolean;
  script: Script;
}

const MAX_REMEMBERED_WORDS = 200_000;
const LONGEST_STEMMED_WORD = 40;
const remembered = new Map<string, Word>();

export function readWord(spelling: string): Word {
  let word = remembered.get(spelling);
  if (!word) {
    if (remembered.size >= MAX_REMEMBERED_WORDS) remembered.clear();
    // A slice of an article would keep the whole article in memory.
    const copy = Buffer.from(spelling).toString();
    word = describe(copy);
    remembered.set(copy, word);
  }
  return word;
}

/** Levels case, Latin accents, stress marks, apostrophes, invisible characters and Hindi's optional spellings. */
export function normalize(text: string): string {
  if (/^[ -_a-z]*$/.test(text)) return text.toLowerCase();
  return text
    .replace(/[’ʼ‘`´′ʹ]/g, "'")
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=[a-z])[\u0300-\u036f]+/g, '')
    .replace(/\u0301|\u093c|\p{Cf}/gu, '')
    .replace(/\u0901|[ङञणनम]\u094d(?=[क-घच-झट-ढत-धप-भ])/g, '\u0902')
    .replace(/(?<=[\u0904-\u094c])य([ेी])(?=ं?$)/, (_, vowel) => (vowel === 'े' ? 'ए' : 'ई')) // गये, गए
    .replace(/(?<=[а-яєії]'?)i|i(?=[а-яєії])/g, 'і') // typed on a keyboard that lacks the Ukrainian letter
    .replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - 0x966))
    .normalize('NFC');
}

function describe(spelling: string): Word {
  let norm = normalize(spelling);
  const script = scriptOf(norm);
  if (script === 'latin') norm = norm.replace(/'s$|\.(?=[a-z])/g, '');
  const isStop = STOP_WORDS.has(norm) && !ACRONYMS_LIKE_STOP_WORDS.has(spelling);
  const stem = isStop || norm.length > LONGEST_STEMMED_WORD ? norm : stemOf(norm, script) || norm;
  return { norm, stem, hash: hashOf(stem), isStop, isCapitalised: /^\p{Lu}/u.test(spelling), script };
}

function scriptOf(norm: string): Script {
  if (/^[a-z]/.test(norm)) return 'latin';
  if (/^[\u0400-\u052f]/.test(norm)) return 'cyrillic';
  if (/^[\u0900-\u097f]/.test(norm)) return 'devanagari';
  return /^\d/.test(norm) ? 'digits' : 'other';
}

function stemOf(norm: string, script: Script): string {
  // Porter's rules would turn "news" into "new".
  if (script === 'latin') return norm === 'news' ? norm : stemEnglish(norm);
  if (script === 'cyrillic') return stemUkrainian(norm);
  // The stemmer takes the end of कंपनी for a verb's, but not that of its plural; so plurals go singular first.
  if (script === 'devanagari') return stemHindi(norm.replace(/िय(?:ां|ों)$/, 'ी'));
  return norm;
}

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return hash;
}
