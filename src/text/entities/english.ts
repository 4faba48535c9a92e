// English marks names with capitals. A run of them is typed by its own words first, and then by its neighbours.
import { englishTagsOf } from '../language/english-tags.js';
import { isCalendarWord } from './dates.js';
import type { SentenceView } from './sentence-view.js';
import { MOST_WORDS_IN_NAME, type BuiltInType, type Span } from './mention.js';
import * as words from './words/english.js';

export function englishNameAt(view: SentenceView, from: number): Span | null {
  if (!isNameWord(view, from) || (from === 0 && opensSentenceOnly(view))) return null;
  const to = endOfRun(view, from);
  const known = view.known(from);
  if (known && known.to >= to) return known;
  const headType = typeOfHead(view, from, to);
  if (headType) return { from, to, type: headType };

  for (let index = to - 2; index >= from; index--) {
    if (!words.TITLES.has(view.norm(index)) || view.tokens[index + 1]?.isStop) continue;
    // In "Kyiv Mayor Somebody", the place comes first and the person is found next.
    return known && known.to <= index ? known : { from: index + 1, to, type: 'PERSON' };
  }
  if (words.GIVEN_NAMES.has(view.norm(from)) && to - from > 1) return { from, to, type: 'PERSON' };
  if (words.NATIONALITY.test(view.norm(from)) && !view.known(from, 'likely')) return null;
  if (to - from === 1 && isNoName(view, from)) return null;
  const likely = view.known(from, 'likely');
  const byContext = typeByContext(view, from, to);
  if (likely?.to === to && (byContext === 'PLACE' || (!byContext && !isEverydayWord(view, from, to)))) {
    return likely;
  }
  return { from, to, type: byContext ?? typeByShape(view, from, to) };
}

function isNameWord(view: SentenceView, index: number): boolean {
  if (!view.isCapitalised(index) || isCalendarWord(view, index)) return false;
  return !view.tokens[index]?.isStop || view.isAcronym(index) || view.gap(index + 1) === '. ';
}

/** Whether the first word has its capital only for being first. */
function opensSentenceOnly(view: SentenceView): boolean {
  const tag = tagOf(view.norm(0));
  if (!tag || view.isAcronym(0) || view.known(0) || words.GIVEN_NAMES.has(view.norm(0))) return false;
  return endOfRun(view, 0) === 1 || !/^(?:NN|JJ)$/.test(tag);
}

function endOfRun(view: SentenceView, from: number): number {
  let to = from + 1;
  while (to - from < MOST_WORDS_IN_NAME) {
    const gap = view.gap(to);
    const isAbbreviated = /^\. ?$/.test(gap) && view.norm(to - 1).length <= 4;
    const isPossessive = /['’]s$/.test(view.written(to - 1));
    if (isPossessive || !(view.follows(to) || isAbbreviated || gap === ' & ')) return to;
    const linking = linkingWords(view, to);
    if (!isNameWord(view, to + linking) || (linking > 0 && !view.follows(to + linking))) return to;
    to += linking + 1;
  }
  return to;
}

/** How many small words carry the name on: "van" in a person's, "of the" after Bank or Gulf. */
function linkingWords(view: SentenceView, index: number): number {
  const word = view.written(index);
  if (words.NAME_PARTICLES.has(word)) return 1;
  const head = view.norm(index - 1);
  const takesFor = word === 'for' && words.ORGANIZATION_HEADS.has(head);
  if (!takesFor && !(word === 'of' && typeOfWord(head))) return 0;
  return view.written(index + 1) === 'the' ? 2 : 1;
}

function typeOfHead(view: SentenceView, from: number, to: number): BuiltInType | null {
  if (to - from === 1) return null;
  for (let index = from + 1; index < to; index++) {
    if (/^(?:of|for)$/.test(view.written(index))) return typeOfWord(view.norm(index - 1));
  }
  const isPerson = to - from === 2 && words.GIVEN_NAMES.has(view.norm(from));
  return isPerson ? null : typeOfWord(view.norm(to - 1));
}

function typeOfWord(word: string): BuiltInType | null {
  if (words.ORGANIZATION_HEADS.has(word)) return 'ORGANIZATION';
  if (words.PLACE_HEADS.has(word)) return 'PLACE';
  if (words.EVENT_HEADS.has(word)) return 'EVENT';
  return words.OTHER_HEADS.has(word) ? 'NAME' : null;
}

function isNoName(view: SentenceView, index: number): boolean {
  const word = view.norm(index);
  return word.length === 1 || words.TITLES.has(word) || words.NOT_ORGANIZATIONS.has(word);
}

function typeByContext(view: SentenceView, from: number, to: number): BuiltInType | null {
  const before = /^[ ,]+$/.test(view.gap(from)) ? view.norm(from - 1) : '';
  if (words.PERSON_NOUNS.has(before) || words.TITLES.has(before)) return 'PERSON';
  if (words.ORGANIZATION_NOUNS.has(before)) return 'ORGANIZATION';
  if (view.isAcronym(from) && to - from === 1) return 'ORGANIZATION';
  if (before === 'of' && words.PLACE_NOUNS.has(view.norm(from - 2))) return 'PLACE';
  if (words.PLACE_PREPOSITIONS.has(before) && !isEverydayWord(view, from, to)) return 'PLACE';
  if (words.PERSON_VERBS.has(view.norm(to)) && before !== 'the') return 'PERSON';
  const next = view.gap(to) === ', ' ? (view.known(to) ?? view.known(to, 'likely')) : null;
  if (next?.type === 'PLACE') return 'PLACE';
  return typeByDefinition(view, to);
}

/** "Somewhere is a small town." */
function typeByDefinition(view: SentenceView, to: number): BuiltInType | null {
  if (!/^(?:is|was|are|were)$/.test(view.norm(to)) || !/^an?$/.test(view.norm(to + 1))) return null;
  for (let index = to + 2; view.tokens[index]?.isStop === false && index < to + 7; index++) {
    if (words.ORGANIZATION_NOUNS.has(view.norm(index))) return 'ORGANIZATION';
    if (words.PLACE_NOUNS.has(view.norm(index))) return 'PLACE';
    if (words.PERSON_NOUNS.has(view.norm(index))) return 'PERSON';
  }
  return null;
}

function typeByShape(view: SentenceView, from: number, to: number): BuiltInType {
  const length = to - from;
  if (length === 1) {
    return words.GIVEN_NAMES.has(view.norm(from)) && !tagOf(view.norm(from)) ? 'PERSON' : 'NAME';
  }
  if (words.PLACE_OPENERS.has(view.norm(from))) return 'PLACE';
  if (view.isAcronym(from) || view.isAcronym(to - 1)) return 'ORGANIZATION';
  if (view.isInitial(from) || view.isInitial(to - 2)) return 'PERSON';
  // A place and a nickname is how teams and firms are named.
  if (view.known(from) ?? view.known(from, 'likely')) return 'ORGANIZATION';
  const isPerson =
    length <= 3 && view.norm(from - 1) !== 'the' && !tagOf(view.norm(from)) && !endsInThing(view, to);
  return isPerson ? 'PERSON' : 'NAME';
}

/** Surnames such as Baker are nouns too, but seldom plurals or abstractions. */
function endsInThing(view: SentenceView, to: number): boolean {
  const word = view.norm(to - 1);
  const tag = tagOf(word);
  return (
    tag === 'NNS' ||
    tag === 'VBG' ||
    (tag === 'NN' && /(?:ion|ment|ity|ics|ure|[ae]nce|ism|ship)$/.test(word))
  );
}

function isEverydayWord(view: SentenceView, from: number, to: number): boolean {
  return to - from === 1 && tagOf(view.norm(from)) !== undefined;
}

/** The usual part of speech of a word that is not mainly a name. */
function tagOf(word: string): string | undefined {
  const tag = englishTagsOf(word)?.[0];
  return tag?.startsWith('NNP') ? undefined : tag;
}
