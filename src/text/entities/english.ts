// English marks names with capitals. A run of them is typed by its own words first, and then by its neighbours.
import { englishTagsOf } from '../language/english-tags.js';
import { isCalendarWord } from './dates.js';
import type { Line } from './line.js';
import { MOST_WORDS_IN_NAME, type BuiltInType, type Span } from './mention.js';
import * as words from './words/english.js';

export function englishNameAt(line: Line, from: number): Span | null {
  if (!isNameWord(line, from) || (from === 0 && opensSentenceOnly(line))) return null;
  const to = endOfRun(line, from);
  const known = line.known(from);
  if (known && known.to >= to) return known;
  const headType = typeOfHead(line, from, to);
  if (headType) return { from, to, type: headType };

  for (let index = to - 2; index >= from; index--) {
    if (!words.TITLES.has(line.norm(index)) || line.tokens[index + 1]?.isStop) continue;
    // In "Kyiv Mayor Somebody", the place comes first and the person is found next.
    return known && known.to <= index ? known : { from: index + 1, to, type: 'PERSON' };
  }
  if (words.GIVEN_NAMES.has(line.norm(from)) && to - from > 1) return { from, to, type: 'PERSON' };
  if (words.NATIONALITY.test(line.norm(from)) && !line.known(from, 'likely')) return null;
  if (to - from === 1 && isNoName(line, from)) return null;
  const likely = line.known(from, 'likely');
  const byContext = typeByContext(line, from, to);
  if (likely?.to === to && (byContext === 'PLACE' || (!byContext && !isEverydayWord(line, from, to)))) {
    return likely;
  }
  return { from, to, type: byContext ?? typeByShape(line, from, to) };
}

function isNameWord(line: Line, index: number): boolean {
  if (!line.isCapitalised(index) || isCalendarWord(line, index)) return false;
  return !line.tokens[index]?.isStop || line.isAcronym(index) || line.gap(index + 1) === '. ';
}

/** Whether the first word has its capital only for being first. */
function opensSentenceOnly(line: Line): boolean {
  const tag = tagOf(line.norm(0));
  if (!tag || line.isAcronym(0) || line.known(0) || words.GIVEN_NAMES.has(line.norm(0))) return false;
  return endOfRun(line, 0) === 1 || !/^(?:NN|JJ)$/.test(tag);
}

function endOfRun(line: Line, from: number): number {
  let to = from + 1;
  while (to - from < MOST_WORDS_IN_NAME) {
    const gap = line.gap(to);
    const isAbbreviated = /^\. ?$/.test(gap) && line.norm(to - 1).length <= 4;
    const isPossessive = /['’]s$/.test(line.written(to - 1));
    if (isPossessive || !(line.follows(to) || isAbbreviated || gap === ' & ')) return to;
    const linking = linkingWords(line, to);
    if (!isNameWord(line, to + linking) || (linking > 0 && !line.follows(to + linking))) return to;
    to += linking + 1;
  }
  return to;
}

/** How many small words carry the name on: "van" in a person's, "of the" after Bank or Gulf. */
function linkingWords(line: Line, index: number): number {
  const word = line.written(index);
  if (words.NAME_PARTICLES.has(word)) return 1;
  const head = line.norm(index - 1);
  const takesFor = word === 'for' && words.ORGANIZATION_HEADS.has(head);
  if (!takesFor && !(word === 'of' && typeOfWord(head))) return 0;
  return line.written(index + 1) === 'the' ? 2 : 1;
}

function typeOfHead(line: Line, from: number, to: number): BuiltInType | null {
  if (to - from === 1) return null;
  for (let index = from + 1; index < to; index++) {
    if (/^(?:of|for)$/.test(line.written(index))) return typeOfWord(line.norm(index - 1));
  }
  const isPerson = to - from === 2 && words.GIVEN_NAMES.has(line.norm(from));
  return isPerson ? null : typeOfWord(line.norm(to - 1));
}

function typeOfWord(word: string): BuiltInType | null {
  if (words.ORGANIZATION_HEADS.has(word)) return 'ORGANIZATION';
  if (words.PLACE_HEADS.has(word)) return 'PLACE';
  if (words.EVENT_HEADS.has(word)) return 'EVENT';
  return words.OTHER_HEADS.has(word) ? 'NAME' : null;
}

function isNoName(line: Line, index: number): boolean {
  const word = line.norm(index);
  return word.length === 1 || words.TITLES.has(word) || words.NOT_ORGANIZATIONS.has(word);
}

function typeByContext(line: Line, from: number, to: number): BuiltInType | null {
  const before = /^[ ,]+$/.test(line.gap(from)) ? line.norm(from - 1) : '';
  if (words.PERSON_NOUNS.has(before) || words.TITLES.has(before)) return 'PERSON';
  if (words.ORGANIZATION_NOUNS.has(before)) return 'ORGANIZATION';
  if (line.isAcronym(from) && to - from === 1) return 'ORGANIZATION';
  if (before === 'of' && words.PLACE_NOUNS.has(line.norm(from - 2))) return 'PLACE';
  if (words.PLACE_PREPOSITIONS.has(before) && !isEverydayWord(line, from, to)) return 'PLACE';
  if (words.PERSON_VERBS.has(line.norm(to)) && before !== 'the') return 'PERSON';
  const next = line.gap(to) === ', ' ? (line.known(to) ?? line.known(to, 'likely')) : null;
  if (next?.type === 'PLACE') return 'PLACE';
  return typeByDefinition(line, to);
}

/** "Somewhere is a small town." */
function typeByDefinition(line: Line, to: number): BuiltInType | null {
  if (!/^(?:is|was|are|were)$/.test(line.norm(to)) || !/^an?$/.test(line.norm(to + 1))) return null;
  for (let index = to + 2; line.tokens[index]?.isStop === false && index < to + 7; index++) {
    if (words.ORGANIZATION_NOUNS.has(line.norm(index))) return 'ORGANIZATION';
    if (words.PLACE_NOUNS.has(line.norm(index))) return 'PLACE';
    if (words.PERSON_NOUNS.has(line.norm(index))) return 'PERSON';
  }
  return null;
}

function typeByShape(line: Line, from: number, to: number): BuiltInType {
  const length = to - from;
  if (length === 1) {
    return words.GIVEN_NAMES.has(line.norm(from)) && !tagOf(line.norm(from)) ? 'PERSON' : 'NAME';
  }
  if (words.PLACE_OPENERS.has(line.norm(from))) return 'PLACE';
  if (line.isAcronym(from) || line.isAcronym(to - 1)) return 'ORGANIZATION';
  if (line.isInitial(from) || line.isInitial(to - 2)) return 'PERSON';
  // A place and a nickname is how teams and firms are named.
  if (line.known(from) ?? line.known(from, 'likely')) return 'ORGANIZATION';
  const isPerson =
    length <= 3 && line.norm(from - 1) !== 'the' && !tagOf(line.norm(from)) && !endsInThing(line, to);
  return isPerson ? 'PERSON' : 'NAME';
}

/** Surnames such as Baker are nouns too, but seldom plurals or abstractions. */
function endsInThing(line: Line, to: number): boolean {
  const word = line.norm(to - 1);
  const tag = tagOf(word);
  return (
    tag === 'NNS' ||
    tag === 'VBG' ||
    (tag === 'NN' && /(?:ion|ment|ity|ics|ure|[ae]nce|ism|ship)$/.test(word))
  );
}

function isEverydayWord(line: Line, from: number, to: number): boolean {
  return to - from === 1 && tagOf(line.norm(from)) !== undefined;
}

/** The usual part of speech of a word that is not mainly a name. */
function tagOf(word: string): string | undefined {
  const tag = englishTagsOf(word)?.[0];
  return tag?.startsWith('NNP') ? undefined : tag;
}
