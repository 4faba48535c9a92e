import {
  extendHash,
  kindOfCode,
  sharedShare,
  stemOfCode,
  WORD_KIND,
  type WordCodes,
} from './fingerprints.js';

export interface Signature {
  title: WordCodes;
  body: WordCodes;
}

/** Below this, a body is "Read more" or the like, and says nothing about the article. */
const FEWEST_WORDS = 12;
/** Below this, equal bodies prove nothing unless the headlines agree too. */
const FEWEST_WORDS_TO_STAND_ALONE = 40;
const LEAST_SHARE_OF_SHORTER = 0.7;
/** Keeps a teaser from hiding the full article, and a round-up from joining all that it quotes. */
const LEAST_SHARE_OF_LONGER = 0.35;
/** A copy may have one name or figure replaced in this many words, as in a credit line. */
const WORDS_PER_REPLACED_FACT = 120;

/** Whether two articles are one text, allowing for a new headline, trimmed ends, small edits and boilerplate. */
export function isCopy(one: Signature, other: Signature): boolean {
  const [shorter, longer] = one.body.length <= other.body.length ? [one, other] : [other, one];
  const length = shorter.body.length;
  if (length < FEWEST_WORDS || length < longer.body.length * LEAST_SHARE_OF_LONGER) return false;
  const share = sharedShare(shorter.body, [longer.body]);
  if (share < LEAST_SHARE_OF_SHORTER || share * length < longer.body.length * LEAST_SHARE_OF_LONGER)
    return false;

  const oneStems = stemsOf(one.title, one.body);
  const otherStems = stemsOf(other.title, other.body);
  const allowed = Math.floor(length / WORDS_PER_REPLACED_FACT);
  if (countReplacedFacts(one.body, oneStems, other.body, otherStems) > allowed) return false;
  if (hasOwnNumber(one.title, otherStems) && hasOwnNumber(other.title, oneStems)) return false;

  const headlineFit = Math.max(shareIn(one.title, otherStems), shareIn(other.title, oneStems));
  if (length < FEWEST_WORDS_TO_STAND_ALONE) {
    return Math.min(shareIn(one.title, otherStems), shareIn(other.title, oneStems)) > 0.8;
  }
  // A new headline is still about the text. When neither fits the other article, what they share is boilerplate.
  if (headlineFit < 0.5) return false;
  return headlineFit === 1 || countReplacedFacts(one.title, oneStems, other.title, otherStems) === 0;
}

function stemsOf(title: WordCodes, body: WordCodes): Set<number> {
  return new Set([...title, ...body].map(stemOfCode));
}

/** The share of a headline's content words that are among the stems; 1 when it has none. */
function shareIn(title: WordCodes, stems: Set<number>): number {
  const words = title.filter((code) => kindOfCode(code) !== WORD_KIND.stop);
  return words.length === 0 ? 1 : words.filter((code) => stems.has(stemOfCode(code))).length / words.length;
}

function hasOwnNumber(title: WordCodes, otherStems: Set<number>): boolean {
  return title.some((code) => kindOfCode(code) === WORD_KIND.number && !otherStems.has(stemOfCode(code)));
}

/** Two issues of a templated notice have different names or figures after the same words. */
function countReplacedFacts(
  one: WordCodes,
  oneStems: Set<number>,
  other: WordCodes,
  otherStems: Set<number>,
): number {
  const otherSlots = slotsOfOwnFacts(other, oneStems);
  return [...slotsOfOwnFacts(one, otherStems)].filter((slot) => otherSlots.has(slot)).length;
}

function slotsOfOwnFacts(words: WordCodes, otherStems: Set<number>): Set<number> {
  const slots = new Set<number>();
  words.forEach((code, index) => {
    if (kindOfCode(code) < WORD_KIND.name || otherStems.has(stemOfCode(code))) return;
    slots.add(
      extendHash(extendHash(1, stemOfCode(words[index - 2] ?? 0)), stemOfCode(words[index - 1] ?? 0)),
    );
  });
  return slots;
}
