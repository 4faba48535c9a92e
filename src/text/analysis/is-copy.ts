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
const LEAST_HEADLINE_FIT = 0.5;

/** Whether two articles are one text, allowing for a new headline, trimmed ends, small edits and boilerplate. */
export function isCopy(one: Signature, other: Signature): boolean {
  const [shorter, longer] = one.body.length <= other.body.length ? [one, other] : [other, one];
  const length = shorter.body.length;
  if (length < FEWEST_WORDS || length < longer.body.length * LEAST_SHARE_OF_LONGER) return false;
  const share = sharedShare(shorter.body, [longer.body]);
  if (share < LEAST_SHARE_OF_SHORTER || share * length < longer.body.length * LEAST_SHARE_OF_LONGER) {
    return false;
  }

  const oneStems = stemsOf(one.title, one.body);
  const otherStems = stemsOf(other.title, other.body);
  const allowed = Math.floor(length / WORDS_PER_REPLACED_FACT);
  if (countReplacedFacts(one.body, oneStems, other.body, otherStems) > allowed) return false;
  if (hasOwnNumber(one.title, otherStems) && hasOwnNumber(other.title, oneStems)) return false;

  const fits = [headlineFit(one.title, other), headlineFit(other.title, one)];
  if (length < FEWEST_WORDS_TO_STAND_ALONE) return Math.min(...fits) === 1;
  // A new headline is still about the text. When neither fits the other article, what they share is boilerplate.
  return Math.max(...fits) >= LEAST_HEADLINE_FIT;
}

function stemsOf(title: WordCodes, body: WordCodes): Set<number> {
  return new Set([...title, ...body].map(stemOfCode));
}

/** Of a headline's content words that the other headline lacks, the share in the other body; 1 if there are none. */
function headlineFit(title: WordCodes, other: Signature): number {
  const inTitle = new Set(other.title.map(stemOfCode));
  const own = title.filter((code) => kindOfCode(code) !== WORD_KIND.stop && !inTitle.has(stemOfCode(code)));
  if (own.length === 0) return 1;
  const inBody = new Set(other.body.map(stemOfCode));
  return own.filter((code) => inBody.has(stemOfCode(code))).length / own.length;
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
