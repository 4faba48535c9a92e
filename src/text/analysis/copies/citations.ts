// Bibliographic records: a title, and a body that gives only the authors, journal, year, volume and pages.
import {
  isContent,
  isNumber,
  kindOf,
  ownWords,
  WORD_KIND,
  wordOf,
  wordsIn,
  type Signature,
  type WordCodes,
} from './word-codes.js';

const MOST_WORDS = 300;
const MOST_WORDS_AFTER_YEAR = 14;
const LEAST_TITLE_AGREEMENT = 0.8;
const LEAST_AUTHOR_AGREEMENT = 0.5;
/** A title this short, such as "Annual report", names no work unless the numbers agree in full. */
const SHORT_TITLE_WORDS = 4;

/** Whether a body is a list of names that runs into a year and a few numbers. */
export function isCitation(body: WordCodes): boolean {
  if (body.length > MOST_WORDS) return false;
  const yearAt = yearPosition(body);
  if (yearAt < 2 || body.length - yearAt > MOST_WORDS_AFTER_YEAR) return false;
  const names = body.subarray(0, yearAt);
  const count = (kind: number): number => names.filter((code) => kindOf(code) === kind).length;
  const capitals = count(WORD_KIND.initial) + count(WORD_KIND.capital) + count(WORD_KIND.name);
  return capitals >= 2 && capitals >= count(WORD_KIND.plain);
}

/** Whether two citations name one work, however they write its authors, journal and pages. */
export function isSameWork(one: Signature, other: Signature): boolean {
  const [oneTitle, otherTitle] = [one.title.filter(isContent), other.title.filter(isContent)];
  if (agreement(oneTitle, otherTitle) < LEAST_TITLE_AGREEMENT) return false;
  if (oneTitle.length > 2 * otherTitle.length || otherTitle.length > 2 * oneTitle.length) return false;
  // "Part 1" and "Part 2", or "Part I" and "Part II".
  const isLabel = (code: number): boolean => isNumber(code) || kindOf(code) === WORD_KIND.initial;
  if (conflicts(one.title.filter(isLabel), other.title.filter(isLabel)) > 0) return false;

  const [first, second] = [partsOf(one.body), partsOf(other.body)];
  if (first.year !== second.year || agreement(first.names, second.names) < LEAST_AUTHOR_AGREEMENT) {
    return false;
  }
  // Indexes disagree on the issue or the last page. Another volume and other pages are another publication.
  const isLoose = oneTitle.length > SHORT_TITLE_WORDS;
  return conflicts(first.numbers, second.numbers) <= (isLoose ? 1 : 0);
}

function partsOf(body: WordCodes): { names: WordCodes; year: number; numbers: WordCodes } {
  const yearAt = yearPosition(body);
  return {
    names: body.subarray(0, yearAt).filter(isContent),
    year: wordOf(body[yearAt] ?? 0),
    numbers: body.subarray(yearAt + 1).filter(isNumber),
  };
}

function yearPosition(body: WordCodes): number {
  // A journal's name can hold a year too: "Acta Paediatrica (Oslo, 1992). 2004".
  const isYear = (position: number): boolean => kindOf(body[position] ?? 0) === WORD_KIND.year;
  return body.findIndex((_, position) => isYear(position) && !isYear(position + 1));
}

/** The share of the shorter list that the longer one has too. */
function agreement(one: WordCodes, other: WordCodes): number {
  const [shorter, longer] = one.length <= other.length ? [one, other] : [other, one];
  return shorter.length === 0 ? 0 : 1 - ownWords(shorter, wordsIn(longer)).length / shorter.length;
}

/** How many words were replaced, as opposed to added or left out. */
function conflicts(one: WordCodes, other: WordCodes): number {
  return Math.min(ownWords(one, wordsIn(other)).length, ownWords(other, wordsIn(one)).length);
}
