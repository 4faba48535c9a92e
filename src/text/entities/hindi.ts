// Devanagari has no capitals, so a Hindi name is known by a list, by its ending, or by the word beside it.
import { isCalendarWord } from './dates.js';
import type { Line } from './line.js';
import type { Span } from './mention.js';
import * as words from './words/hindi.js';

const VERB_ENDING = /(?:[तन][ाीे]|ों|कर|ेंगे|ेगा|ेगी)$/;

export function hindiNameAt(line: Line, from: number): Span | null {
  if (!canBeName(line, from)) return line.known(from);
  const known = line.known(from);
  const body = bodyAt(line, from);
  if (body && body.to > (known?.to ?? 0)) return body;
  return known ?? personAt(line, from) ?? placeAt(line, from);
}

function canBeName(line: Line, index: number): boolean {
  const token = line.tokens[index];
  if (token?.script !== 'devanagari' || token.isStop || isCalendarWord(line, index)) return false;
  const { norm } = token;
  return (
    norm.length > 1 && !words.NOT_NAMES.has(norm) && !words.TITLES.has(norm) && !words.PLACE_HEADS.has(norm)
  );
}

/** Up to three words and a head noun: समाजवादी पार्टी. */
function bodyAt(line: Line, from: number): Span | null {
  for (let head = from + 1; head <= from + 3 && line.follows(head) && canBeName(line, head); head++) {
    if (words.ORGANIZATION_HEADS.has(line.norm(head))) return { from, to: head + 1, type: 'ORGANIZATION' };
    if (words.EVENT_HEADS.has(line.norm(head))) return { from, to: head + 1, type: 'EVENT' };
  }
  return null;
}

function personAt(line: Line, from: number): Span | null {
  const continues = (index: number): boolean => line.follows(index) && canBeName(line, index);
  const isSurname = (index: number): boolean => continues(index) && words.SURNAMES.has(line.norm(index));
  const isGiven = words.GIVEN_NAMES.has(line.norm(from));
  const hasTitle = words.TITLES.has(line.norm(from - 1)) && /^\.? $/.test(line.gap(from));

  let to = from + 1;
  if ((isGiven || hasTitle) && continues(to) && isSurname(to + 1)) to++;
  while (isSurname(to)) to++;
  if (to > from + 1) return { from, to, type: 'PERSON' };
  // An unknown surname shows by the postposition after it.
  const hasSecondWord =
    continues(to) && line.tokens[to + 1]?.isStop === true && !VERB_ENDING.test(line.norm(to));
  if (isGiven || (hasTitle && line.norm(hasSecondWord ? to + 1 : to) === 'ने')) {
    return { from, to: hasSecondWord ? to + 1 : to, type: 'PERSON' };
  }
  const isAlone =
    words.FAMOUS_NAMES.has(line.norm(from)) || (hasTitle && words.SURNAMES.has(line.norm(from)));
  return isAlone ? { from, to, type: 'PERSON' } : null;
}

function placeAt(line: Line, from: number): Span | null {
  const word = line.norm(from);
  const isBeforeHead =
    line.follows(from + 1) && words.PLACE_HEADS.has(line.norm(from + 1)) && !/ों$/.test(word);
  if (words.PLACE_ENDING.test(word) || isBeforeHead || opensAddress(line, from)) {
    return { from, to: from + 1, type: 'PLACE' };
  }
  return from === 0 ? definedPlace(line) : null;
}

/** An address goes from the small place to the large: गाँव, ज़िला, बिहार. */
function opensAddress(line: Line, from: number): boolean {
  for (let next = from + 1; next <= from + 3 && /^ ?, ?$/.test(line.gap(next)); next++) {
    if (line.known(next)?.type === 'PLACE' || words.PLACE_ENDING.test(line.norm(next))) return true;
  }
  return false;
}

/** The subject of a sentence that ends "… is a village". */
function definedPlace(line: Line): Span | null {
  const last = line.tokens.length - 1;
  if (line.norm(last) !== 'है' || !words.PLACE_HEADS.has(line.norm(last - 1))) return null;
  const isTwoWords = line.follows(1) && canBeName(line, 1) && !line.known(1);
  return { from: 0, to: isTwoWords ? 2 : 1, type: 'PLACE' };
}
