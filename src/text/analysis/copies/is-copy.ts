import { align } from './align.js';
import { isCitation, isSameWork } from './citations.js';
import {
  extendHash,
  isBlurb,
  isContent,
  isFact,
  isNumber,
  ownWords,
  wordOf,
  wordsIn,
  type Signature,
  type WordCodes,
} from './word-codes.js';

/** Below this, a body is "Read more" or the like, and says nothing about the article. */
const FEWEST_WORDS = 12;
/** Below this, equal bodies prove nothing unless the headlines agree too. */
const FEWEST_WORDS_TO_STAND_ALONE = 40;
const LEAST_SHARE_OF_SHORTER = 0.7;
/** These keep a teaser from hiding the full article, and a round-up from joining all that it quotes. */
const LEAST_SHARE_OF_LONGER = 0.25;
const LEAST_SHARE_IN_TEASER = 0.35;
/** A credit line and a footer that a publisher adds. */
const BOILERPLATE_WORDS = 60;
/** A copy may have one name or figure replaced in this many words, as in a credit line. */
const WORDS_PER_REPLACED_FACT = 120;
const LEAST_HEADLINE_FIT = 0.5;

/** Whether two articles are one text, allowing for a new headline, cuts, misread words and boilerplate. */
export function isCopy(one: Signature, other: Signature): boolean {
  if (isCitation(one.body) && isCitation(other.body)) return isSameWork(one, other);
  const [shorter, longer] = one.body.length <= other.body.length ? [one, other] : [other, one];
  const length = shorter.body.length;
  if (length < FEWEST_WORDS) return false;
  const { shared, facts, replacedWords } = align(shorter.body, longer.body);
  const standsAlone = shared >= FEWEST_WORDS_TO_STAND_ALONE;
  const isFramed = standsAlone && length - shared <= BOILERPLATE_WORDS;
  if (shared < length * LEAST_SHARE_OF_SHORTER && !isFramed) return false;
  if (shared < longer.body.length * (standsAlone ? LEAST_SHARE_OF_LONGER : LEAST_SHARE_IN_TEASER)) {
    return false;
  }

  const oneWords = wordsIn(one.title, one.body);
  const otherWords = wordsIn(other.title, other.body);
  // Noise hits names no more often than other words; a template changes little else.
  const misread = (2 * facts * replacedWords) / shared;
  const allowed = Math.floor(shared / WORDS_PER_REPLACED_FACT + misread);
  if (countReplacedFacts(one.body, oneWords, other.body, otherWords) > allowed) return false;
  if (ownWords(one.title, otherWords).some(isNumber) && ownWords(other.title, oneWords).some(isNumber)) {
    return false;
  }

  // A channel gives one description to many recordings, so there only the headline tells them apart.
  if (isDescription(one) && isDescription(other) && headlinesDiffer(one, other)) return false;
  const fits = [headlineFit(one.title, other), headlineFit(other.title, one)];
  if (length < FEWEST_WORDS_TO_STAND_ALONE) return Math.min(...fits) === 1;
  // A new headline is still about the text. When neither fits the other article, what they share is boilerplate.
  return Math.max(...fits) >= LEAST_HEADLINE_FIT;
}

function isDescription({ body, hasMedia }: Signature): boolean {
  return hasMedia === true || isBlurb(body);
}

function headlinesDiffer({ title: one }: Signature, { title: other }: Signature): boolean {
  return ownWords(one, wordsIn(other)).some(isContent) || ownWords(other, wordsIn(one)).some(isContent);
}

/** Of a headline's content words that the other headline lacks, the share in the other body; 1 if there are none. */
function headlineFit(title: WordCodes, other: Signature): number {
  const own = ownWords(title, wordsIn(other.title)).filter(isContent);
  if (own.length === 0) return 1;
  return 1 - ownWords(own, wordsIn(other.body)).length / own.length;
}

/** Two issues of a templated notice have different names or figures after the same words. */
function countReplacedFacts(
  one: WordCodes,
  oneWords: Set<number>,
  other: WordCodes,
  otherWords: Set<number>,
): number {
  const otherSlots = slotsOfOwnFacts(other, oneWords);
  return [...slotsOfOwnFacts(one, otherWords)].filter((slot) => otherSlots.has(slot)).length;
}

function slotsOfOwnFacts(words: WordCodes, otherWords: Set<number>): Set<number> {
  const slots = new Set<number>();
  words.forEach((code, index) => {
    if (!isFact(code) || otherWords.has(wordOf(code))) return;
    slots.add(extendHash(extendHash(1, wordOf(words[index - 2] ?? 0)), wordOf(words[index - 1] ?? 0)));
  });
  return slots;
}
