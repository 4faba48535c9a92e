// Ukrainian capitalises only the first word of a body's or a region's name, and puts firms' names in quotation marks.
import type { Line } from './line.js';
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

export function ukrainianNameAt(line: Line, from: number): Span | null {
  if (!line.isCapitalised(from)) return addressAt(line, from);
  if (line.tokens[from]?.isStop) return null;
  return firmAt(line, from) ?? phraseAt(line, from) ?? personAt(line, from) ?? wordAt(line, from);
}

/** вул. Садова, 14 */
function addressAt(line: Line, from: number): Span | null {
  if (!words.STREET_WORDS.has(line.stem(from)) || !/^\.? ?$/.test(line.gap(from + 1))) return null;
  if (!line.isCapitalised(from + 1)) return null;
  const to = endOfCapitals(line, from + 1);
  const hasNumber = /^,? $/.test(line.gap(to)) && /^\d{1,3}\p{L}?$/u.test(line.norm(to));
  return { from, to: hasNumber ? to + 1 : to, type: 'PLACE' };
}

/** ТОВ «Зразок», or the quoted name alone. */
function firmAt(line: Line, from: number): Span | null {
  let start = from;
  while (
    start < from + MOST_WORDS_IN_NAME &&
    words.LEGAL_FORMS.has(line.norm(start)) &&
    !OPENING_QUOTE.test(line.gap(start))
  ) {
    start++;
  }
  if (!OPENING_QUOTE.test(line.gap(start))) return null;
  // Without a legal form, anything longer is more likely somebody's words.
  const longest = start > from ? LONGEST_QUOTED_NAME + 2 : 3;
  for (let to = start + 1; to <= Math.min(start + longest, line.tokens.length); to++) {
    if (CLOSING_QUOTE.test(line.gap(to))) return { from, to, type: 'ORGANIZATION' };
  }
  return null;
}

/** Adjectives up to a head noun, and for a body what follows in the genitive: Вищий господарський суд України. */
function phraseAt(line: Line, from: number): Span | null {
  let head = from;
  while (
    head < from + 4 &&
    !isHead(line, head) &&
    ADJECTIVE.test(line.norm(head)) &&
    line.follows(head + 1)
  ) {
    head++;
  }
  if (!isHead(line, head)) return null;
  const known = line.known(from);
  if (words.PLACE_HEADS.has(line.stem(head))) {
    if (head === from) return addressAt(line, from);
    return known?.to === head + 1 ? known : { from, to: head + 1, type: 'PLACE' };
  }
  let to = head + 1;
  const takesGenitive = head === from || !/[сцз]ьк/.test(line.norm(from));
  while (takesGenitive && to < head + 5 && continuesInGenitive(line, to)) to++;
  if (line.follows(to) && line.isCapitalised(to)) to = endOfOwner(line, to);
  if (line.gap(to).startsWith(' «')) to = firmAt(line, to)?.to ?? to;
  if (known && known.to >= to) return known;
  // "Суд вирішив": one capitalised noun that opens a sentence names nothing.
  if (to - from === 1) return null;
  return { from, to, type: words.EVENT_HEADS.has(line.stem(head)) ? 'EVENT' : 'ORGANIZATION' };
}

function isHead(line: Line, index: number): boolean {
  const stem = line.stem(index);
  return words.ORGANIZATION_HEADS.has(stem) || words.PLACE_HEADS.has(stem) || words.EVENT_HEADS.has(stem);
}

function continuesInGenitive(line: Line, index: number): boolean {
  if (!line.follows(index) || line.isCapitalised(index)) return false;
  const word = /^(?:і|та)$/.test(line.norm(index)) && index > 1 ? index + 1 : index;
  return !line.tokens[word]?.isStop && !line.isCapitalised(word) && GENITIVE.test(line.norm(word));
}

/** The place or body that a body belongs to: України, Київської області, КМДА. */
function endOfOwner(line: Line, index: number): number {
  if (words.PLACE_HEADS.has(line.stem(index + 1)) && line.follows(index + 1)) return index + 2;
  const isOwner = line.isAcronym(index) && !words.LEGAL_FORMS.has(line.norm(index));
  return line.known(index)?.to ?? (isOwner ? index + 1 : index);
}

function personAt(line: Line, from: number): Span | null {
  const to = Math.min(endOfCapitals(line, from), from + (line.gap(from + 2) === '-' ? 4 : 3));
  const isGiven = (index: number): boolean => words.GIVEN_NAMES.has(line.stem(index));
  if (to - from < 2 || line.isAcronym(from) || line.known(from)?.to === to) return null;
  if (isGiven(from) || line.isInitial(from)) return { from, to, type: 'PERSON' };
  // The surname comes first in official lists, and then the patronymic or initials follow.
  const isOfficial = PATRONYMIC.test(line.norm(to - 1)) || line.isInitial(from + 1);
  if (isOfficial) return { from, to, type: 'PERSON' };
  if (from === 0 || line.known(from) || isGiven(from + 1) || line.isAcronym(from + 1)) return null;
  const isPerson =
    SURNAME.test(line.norm(to - 1)) || words.TITLES.has(line.stem(from - 1)) || to - from === 2;
  return isPerson && !line.known(from + 1) ? { from, to, type: 'PERSON' } : null;
}

function wordAt(line: Line, from: number): Span | null {
  const known = line.known(from);
  if (known) return known;
  const word = line.norm(from);
  const to = line.gap(from + 1) === '-' ? from + 2 : from + 1;
  if (words.LEGAL_FORMS.has(word) || words.NOT_ORGANIZATIONS.has(word) || word.length === 1) return null;
  if (line.isAcronym(from) || COMPOUND_BODY.test(word)) return { from, to, type: 'ORGANIZATION' };
  const isSettlement = words.PLACE_ABBREVIATIONS.has(line.norm(from - 1)) && /^\.? ?$/.test(line.gap(from));
  if (isSettlement || (words.PLACE_OPENERS.has(line.stem(from - 1)) && line.follows(from))) {
    return { from, to: endOfCapitals(line, from), type: 'PLACE' };
  }
  if (REGION.test(word)) return { from, to, type: 'PLACE' };
  if (SURNAME.test(word) || words.TITLES.has(line.stem(from - 1))) return { from, to, type: 'PERSON' };
  if (words.TITLES.has(line.stem(from))) return null;
  return {
    from,
    to,
    type: /^[ув]$/.test(line.norm(from - 1)) && /(?:і|ах|ому)$/.test(word) ? 'PLACE' : 'NAME',
  };
}

function endOfCapitals(line: Line, from: number): number {
  let to = from + 1;
  while (
    to - from < MOST_WORDS_IN_NAME &&
    line.isCapitalised(to) &&
    (line.follows(to) || (line.isInitial(to - 1) && line.gap(to).startsWith('.')))
  ) {
    to++;
  }
  return to;
}
