// Ukrainian capitalises only the first word of a body's or a region's name, and puts firms' names in quotation marks.
import type { SentenceView } from './sentence-view.js';
import { MOST_WORDS_IN_NAME, type Span } from './mention.js';
import * as words from './words/ukrainian.js';

const OPENING_QUOTE = /[«„“]$|\s"$/;
const CLOSING_QUOTE = /^[»”“"]/;
const LONGEST_QUOTED_NAME = 6;
const ADJECTIVE = /(?:ий|ій|ого|ому|ої|ою|им|их|[сцз]ьк[аеіу]|[нвч][аеіу])$/;
const GENITIVE =
  /(?:ого|ої|их|ів|ій|ки|ни|ри|ції|ії|ння|ття|сті|тва|тв|ту|ку|ду|нь|рав|уг|еки|ови|іти|ди|в'я)$/;
const SURNAME = /.{2}(?:[еє]нк(?:о|а|у|ом|ові)|(?:[чщ]ук|[лнйт]юк|[оеє]вич)(?:а|у|ем|ом)?)$/;
const PATRONYMIC = /(?:[оеє]вич(?:а|у|ем)?|[ії]вн(?:а|и|і|у|ою))$/;
const COMPOUND_BODY = /^(?:укр(?!аї)|держ(?!ав)|нац(?!і)|мін(?!і|ер|ус|н|ськ)|генпрок).{3}|.банк(?:у|ом|а)?$/;
const REGION = /.{3}[щч]чин(?:а|и|і|у|ою)$|.{3}щин(?:а|и|і|у|ою)$/;

export function ukrainianNameAt(view: SentenceView, from: number): Span | null {
  if (!view.isCapitalised(from)) return addressAt(view, from);
  if (view.tokens[from]?.isStop) return null;
  return firmAt(view, from) ?? phraseAt(view, from) ?? personAt(view, from) ?? wordAt(view, from);
}

/** вул. Садова, 14 */
function addressAt(view: SentenceView, from: number): Span | null {
  if (!words.STREET_WORDS.has(view.stem(from)) || !/^\.? ?$/.test(view.gap(from + 1))) return null;
  if (!view.isCapitalised(from + 1)) return null;
  const to = endOfCapitals(view, from + 1);
  const hasNumber = /^,? $/.test(view.gap(to)) && /^\d{1,3}\p{L}?$/u.test(view.norm(to));
  return { from, to: hasNumber ? to + 1 : to, type: 'PLACE' };
}

/** ТОВ «Зразок», or the quoted name alone. */
function firmAt(view: SentenceView, from: number): Span | null {
  let start = from;
  while (
    start < from + MOST_WORDS_IN_NAME &&
    words.LEGAL_FORMS.has(view.norm(start)) &&
    !OPENING_QUOTE.test(view.gap(start))
  ) {
    start++;
  }
  if (!OPENING_QUOTE.test(view.gap(start))) return null;
  // Without a legal form, anything longer is more likely somebody's words.
  const longest = start > from ? LONGEST_QUOTED_NAME + 2 : 3;
  for (let to = start + 1; to <= Math.min(start + longest, view.tokens.length); to++) {
    if (CLOSING_QUOTE.test(view.gap(to))) return { from, to, type: 'ORGANIZATION' };
  }
  return null;
}

/** Adjectives up to a head noun, and for a body what follows in the genitive: Вищий господарський суд України. */
function phraseAt(view: SentenceView, from: number): Span | null {
  let head = from;
  while (
    head < from + 4 &&
    !isHead(view, head) &&
    ADJECTIVE.test(view.norm(head)) &&
    view.follows(head + 1)
  ) {
    head++;
  }
  if (!isHead(view, head)) return null;
  const known = view.known(from);
  if (words.PLACE_HEADS.has(view.stem(head))) {
    if (head === from) return addressAt(view, from);
    return known?.to === head + 1 ? known : { from, to: head + 1, type: 'PLACE' };
  }
  let to = head + 1;
  const takesGenitive = head === from || !/[сцз]ьк/.test(view.norm(from));
  while (takesGenitive && to < head + 5 && continuesInGenitive(view, to)) to++;
  if (view.follows(to) && view.isCapitalised(to)) to = endOfOwner(view, to);
  if (view.gap(to).startsWith(' «')) to = firmAt(view, to)?.to ?? to;
  if (known && known.to >= to) return known;
  // "Суд вирішив": one capitalised noun that opens a sentence names nothing.
  if (to - from === 1) return null;
  return { from, to, type: words.EVENT_HEADS.has(view.stem(head)) ? 'EVENT' : 'ORGANIZATION' };
}

function isHead(view: SentenceView, index: number): boolean {
  const stem = view.stem(index);
  return words.ORGANIZATION_HEADS.has(stem) || words.PLACE_HEADS.has(stem) || words.EVENT_HEADS.has(stem);
}

function continuesInGenitive(view: SentenceView, index: number): boolean {
  if (!view.follows(index) || view.isCapitalised(index)) return false;
  const word = /^(?:і|та)$/.test(view.norm(index)) && index > 1 ? index + 1 : index;
  return !view.tokens[word]?.isStop && !view.isCapitalised(word) && GENITIVE.test(view.norm(word));
}

/** The place or body that a body belongs to: України, Київської області, КМДА. */
function endOfOwner(view: SentenceView, index: number): number {
  if (words.PLACE_HEADS.has(view.stem(index + 1)) && view.follows(index + 1)) return index + 2;
  const isOwner = view.isAcronym(index) && !words.LEGAL_FORMS.has(view.norm(index));
  return view.known(index)?.to ?? (isOwner ? index + 1 : index);
}

function personAt(view: SentenceView, from: number): Span | null {
  const to = Math.min(endOfCapitals(view, from), from + (view.gap(from + 2) === '-' ? 4 : 3));
  const isGiven = (index: number): boolean => words.GIVEN_NAMES.has(view.stem(index));
  if (to - from < 2 || view.isAcronym(from) || view.known(from)?.to === to) return null;
  if (isGiven(from) || view.isInitial(from)) return { from, to, type: 'PERSON' };
  // The surname comes first in official lists, and then the patronymic or initials follow.
  const isOfficial = PATRONYMIC.test(view.norm(to - 1)) || view.isInitial(from + 1);
  if (isOfficial) return { from, to, type: 'PERSON' };
  if (from === 0 || view.known(from) || isGiven(from + 1) || view.isAcronym(from + 1)) return null;
  const isPerson =
    SURNAME.test(view.norm(to - 1)) || words.TITLES.has(view.stem(from - 1)) || to - from === 2;
  return isPerson && !view.known(from + 1) ? { from, to, type: 'PERSON' } : null;
}

function wordAt(view: SentenceView, from: number): Span | null {
  const known = view.known(from);
  if (known) return known;
  const word = view.norm(from);
  const to = view.gap(from + 1) === '-' ? from + 2 : from + 1;
  if (words.LEGAL_FORMS.has(word) || words.NOT_ORGANIZATIONS.has(word) || word.length === 1) return null;
  if (view.isAcronym(from) || COMPOUND_BODY.test(word)) return { from, to, type: 'ORGANIZATION' };
  const isSettlement = words.PLACE_ABBREVIATIONS.has(view.norm(from - 1)) && /^\.? ?$/.test(view.gap(from));
  if (isSettlement || (words.PLACE_OPENERS.has(view.stem(from - 1)) && view.follows(from))) {
    return { from, to: endOfCapitals(view, from), type: 'PLACE' };
  }
  if (REGION.test(word)) return { from, to, type: 'PLACE' };
  if (SURNAME.test(word) || words.TITLES.has(view.stem(from - 1))) return { from, to, type: 'PERSON' };
  if (words.TITLES.has(view.stem(from))) return null;
  return {
    from,
    to,
    type: /^[ув]$/.test(view.norm(from - 1)) && /(?:і|ах|ому)$/.test(word) ? 'PLACE' : 'NAME',
  };
}

function endOfCapitals(view: SentenceView, from: number): number {
  let to = from + 1;
  while (
    to - from < MOST_WORDS_IN_NAME &&
    view.isCapitalised(to) &&
    (view.follows(to) || (view.isInitial(to - 1) && view.gap(to).startsWith('.')))
  ) {
    to++;
  }
  return to;
}
