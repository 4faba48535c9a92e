// Devanagari has no capitals, so a Hindi name is known by a list, by its ending, or by the word beside it.
import { isCalendarWord } from './dates.js';
import type { SentenceView } from './sentence-view.js';
import type { Span } from './mention.js';
import * as words from './words/hindi.js';

const VERB_ENDING = /(?:[तन][ाीे]|ों|कर|ेंगे|ेगा|ेगी)$/;

export function hindiNameAt(view: SentenceView, from: number): Span | null {
  if (!canBeName(view, from)) return view.known(from);
  const known = view.known(from);
  const body = bodyAt(view, from);
  if (body && body.to > (known?.to ?? 0)) return body;
  return known ?? personAt(view, from) ?? placeAt(view, from);
}

function canBeName(view: SentenceView, index: number): boolean {
  const token = view.tokens[index];
  if (token?.script !== 'devanagari' || token.isStop || isCalendarWord(view, index)) return false;
  const { norm } = token;
  return (
    norm.length > 1 && !words.NOT_NAMES.has(norm) && !words.TITLES.has(norm) && !words.PLACE_HEADS.has(norm)
  );
}

/** Up to three words and a head noun: समाजवादी पार्टी. */
function bodyAt(view: SentenceView, from: number): Span | null {
  for (let head = from + 1; head <= from + 3 && view.follows(head) && canBeName(view, head); head++) {
    if (words.ORGANIZATION_HEADS.has(view.norm(head))) return { from, to: head + 1, type: 'ORGANIZATION' };
    if (words.EVENT_HEADS.has(view.norm(head))) return { from, to: head + 1, type: 'EVENT' };
  }
  return null;
}

function personAt(view: SentenceView, from: number): Span | null {
  const continues = (index: number): boolean => view.follows(index) && canBeName(view, index);
  const isSurname = (index: number): boolean => continues(index) && words.SURNAMES.has(view.norm(index));
  const isGiven = words.GIVEN_NAMES.has(view.norm(from));
  const hasTitle = words.TITLES.has(view.norm(from - 1)) && /^\.? $/.test(view.gap(from));

  let to = from + 1;
  if ((isGiven || hasTitle) && continues(to) && isSurname(to + 1)) to++;
  while (isSurname(to)) to++;
  if (to > from + 1) return { from, to, type: 'PERSON' };
  // An unknown surname shows by the postposition after it.
  const hasSecondWord =
    continues(to) && view.tokens[to + 1]?.isStop === true && !VERB_ENDING.test(view.norm(to));
  if (isGiven || (hasTitle && view.norm(hasSecondWord ? to + 1 : to) === 'ने')) {
    return { from, to: hasSecondWord ? to + 1 : to, type: 'PERSON' };
  }
  const isAlone =
    words.FAMOUS_NAMES.has(view.norm(from)) || (hasTitle && words.SURNAMES.has(view.norm(from)));
  return isAlone ? { from, to, type: 'PERSON' } : null;
}

function placeAt(view: SentenceView, from: number): Span | null {
  const word = view.norm(from);
  const isBeforeHead =
    view.follows(from + 1) && words.PLACE_HEADS.has(view.norm(from + 1)) && !/ों$/.test(word);
  if (words.PLACE_ENDING.test(word) || isBeforeHead || opensAddress(view, from)) {
    return { from, to: from + 1, type: 'PLACE' };
  }
  return from === 0 ? definedPlace(view) : null;
}

/** An address goes from the small place to the large: गाँव, ज़िला, बिहार. */
function opensAddress(view: SentenceView, from: number): boolean {
  for (let next = from + 1; next <= from + 3 && /^ ?, ?$/.test(view.gap(next)); next++) {
    if (view.known(next)?.type === 'PLACE' || words.PLACE_ENDING.test(view.norm(next))) return true;
  }
  return false;
}

/** The subject of a sentence that ends "… is a village". */
function definedPlace(view: SentenceView): Span | null {
  const last = view.tokens.length - 1;
  if (view.norm(last) !== 'है' || !words.PLACE_HEADS.has(view.norm(last - 1))) return null;
  const isTwoWords = view.follows(1) && canBeName(view, 1) && !view.known(1);
  return { from: 0, to: isTwoWords ? 2 : 1, type: 'PLACE' };
}
