// Whether two items are one. In doubt they are two: a copy is linked to its original later, but a wrong merge
// overwrites an article.
import { overlap, SKETCH_SIZE, sketchSize } from './sketch.js';
import type { Traits } from './traits.js';
import { familiesAgree } from './work-names.js';

/** Shorter texts ("Read more", "Comments") agree by accident. */
const MIN_TELLING_WORDS = 6;
/** A stock line ("See the live map for details and diversions") is shorter than this, and a story is not. */
const MIN_STORY_WORDS = 12;
/** Under a new date and another headline, it takes more to show that a text is no stock line. */
const MIN_REDATED_STORY_WORDS = 20;
/** A headline as short as "Service status" may stand over any text. */
const MAX_STANDING_TITLE_WORDS = 3;
const ALIKE = 0.5;
/** Two bulletins from one template share less than this, and a story and its correction more. */
const MOSTLY_EQUAL = 0.7;
const NEARLY_EQUAL = 0.8;
const UNRELATED = 0.15;
/** How long a preprint may wait for its journal. */
const MAX_YEARS_APART = 4;
const DAY_MS = 86_400_000;
const YEAR_MS = 365.25 * DAY_MS;
/** Tomorrow's bulletin may come a little earlier in the day. */
const NEXT_DAY_MS = 0.75 * DAY_MS;
/** Under a new id, an item dated this much apart is another occasion, whatever it says. */
export const RECURRENCE_MS = 2 * DAY_MS;

type Agreement = 'same' | 'different' | 'unknown';

function agreement<Value>(a: Value | null, b: Value | null): Agreement {
  if (a === null || b === null) return 'unknown';
  return a === b ? 'same' : 'different';
}

interface Comparison extends Record<'id' | 'url' | 'doi' | 'date' | 'text', Agreement> {
  sameTitle: boolean;
  sameContent: boolean;
  /** Whether the dates agree in a time of day too. Many items share a bare day. */
  sameMoment: boolean;
  /** Between the dates; 0 if one is missing. */
  msApart: number;
  titleOverlap: number;
  textOverlap: number;
  /** Of the shorter title, and the shorter and the longer text. They count up to a sketch's size. */
  titleWords: number;
  textWords: number;
  mostTextWords: number;
  /** Whether both texts are long enough for their overlap to be evidence. */
  telling: boolean;
}

function compare(a: Traits, b: Traits): Comparison {
  const text = agreement(a.textKey, b.textKey);
  const sameTitle = a.titleKey === b.titleKey;
  const textSizes = [a.textSketch, b.textSketch].map(sketchSize);
  return {
    id: agreement(a.idKey, b.idKey),
    url: agreement(a.urlKey, b.urlKey),
    doi: agreement(a.doiKey, b.doiKey),
    date: agreement(a.datedAt, b.datedAt),
    text,
    sameTitle,
    sameContent: sameTitle && a.textKey === b.textKey,
    sameMoment: a.datedAt !== null && a.datedAt === b.datedAt && a.datedAt % DAY_MS !== 0,
    msApart: a.datedAt === null || b.datedAt === null ? 0 : Math.abs(a.datedAt - b.datedAt),
    titleOverlap: overlap(a.titleSketch, b.titleSketch),
    textOverlap: text === 'same' ? 1 : overlap(a.textSketch, b.textSketch),
    titleWords: Math.min(sketchSize(a.titleSketch), sketchSize(b.titleSketch)),
    textWords: Math.min(...textSizes),
    mostTextWords: Math.max(...textSizes),
    telling: Math.min(...textSizes) >= MIN_TELLING_WORDS,
  };
}

function textsAgree(pair: Comparison, least: number): boolean {
  return pair.telling && pair.textOverlap >= least;
}

function textsAreUnrelated(pair: Comparison): boolean {
  return pair.telling && pair.textOverlap < UNRELATED;
}

/** Half of a headline may be "on the", unless it has only two words. */
function titlesAreAlike({ titleOverlap, titleWords }: Comparison): boolean {
  return titleOverlap > ALIKE || (titleOverlap === ALIKE && titleWords === 2);
}

/** Whether the texts alone show that two items tell one story. */
function tellOneStory(pair: Comparison): boolean {
  const looksNew =
    pair.date === 'different' && pair.titleWords > 0 && !pair.sameTitle && !titlesAreAlike(pair);
  return (
    pair.textWords >= (looksNew ? MIN_REDATED_STORY_WORDS : MIN_STORY_WORDS) &&
    pair.textOverlap >= (pair.msApart >= NEXT_DAY_MS ? MOSTLY_EQUAL : ALIKE)
  );
}

/** Whether two items of one reply are the same item, listed twice. */
export function isRepeat(a: Traits, b: Traits): boolean {
  const linked = a.idKey === b.idKey || a.urlKey === b.urlKey || (a.doiKey !== null && a.doiKey === b.doiKey);
  if (a.titleKey !== b.titleKey || !linked) return false;
  const pair = compare(a, b);
  if (pair.doi !== 'unknown') return pair.doi === 'same';
  if (pair.id === 'same' && pair.url !== 'different') {
    return pair.sameContent || (pair.date !== 'different' && textsAgree(pair, NEARLY_EQUAL));
  }
  // A notice that recurs word for word differs only in its date.
  if (!pair.sameContent || pair.date === 'different') return false;
  if (pair.url === 'different') return pair.id === 'same' && pair.telling;
  return pair.url === 'same' || pair.id !== 'different';
}

/** Which of an item's keys its source has also given to other items; such a key proves nothing. */
export interface SharedKeys {
  id: boolean;
  url: boolean;
}

/** For items with one id or link, which a status feed gives to each bulletin in turn. */
function isRevision(pair: Comparison): boolean {
  if (tellOneStory(pair)) return true;
  const isNextDay = pair.msApart >= NEXT_DAY_MS;
  if (!pair.sameTitle) {
    if (pair.date === 'different') return false;
    return pair.titleWords === 0
      ? pair.textOverlap >= ALIKE
      : titlesAreAlike(pair) && !textsAreUnrelated(pair);
  }
  if (pair.text === 'unknown' || pair.textOverlap >= (isNextDay ? MOSTLY_EQUAL : ALIKE)) return true;
  if (isNextDay) return false;
  const isTeaserAndStory = pair.textWords < SKETCH_SIZE && pair.mostTextWords === SKETCH_SIZE;
  const isReplaced = textsAreUnrelated(pair) && !isTeaserAndStory;
  const isStandingTitle = pair.titleWords <= MAX_STANDING_TITLE_WORDS;
  if (pair.date === 'different') return !isStandingTitle && !isReplaced;
  return pair.date === 'same' || !isStandingTitle || !isReplaced;
}

/** A corrected headline or a session moves the link, and with it an id that is the link. */
function isRelinked(pair: Comparison): boolean {
  if (!pair.sameMoment || pair.text !== 'same') return false;
  return pair.sameTitle ? pair.telling : pair.titleOverlap >= NEARLY_EQUAL && tellOneStory(pair);
}

function isEdit(pair: Comparison, shared: SharedKeys): boolean {
  const byId = pair.id === 'same' && !shared.id;
  const byUrl = pair.url === 'same' && !shared.url;
  const textFits = pair.text === 'unknown' || pair.textOverlap >= ALIKE;

  if ((byId && pair.url !== 'different') || (byUrl && pair.id !== 'different')) {
    return (byId && pair.sameMoment) || isRevision(pair);
  }
  if (byId) {
    if (tellOneStory(pair) && (pair.sameTitle || pair.textOverlap >= NEARLY_EQUAL)) return true;
    if (!pair.sameTitle) return pair.date === 'same' && pair.titleOverlap >= NEARLY_EQUAL && textFits;
    if (pair.date === 'different') return textFits && pair.msApart < NEXT_DAY_MS;
    return pair.date === 'same' || !textsAreUnrelated(pair);
  }
  if (byUrl) {
    if (tellOneStory(pair)) return true;
    return (
      pair.date !== 'different' &&
      (pair.sameTitle ? textFits : titlesAreAlike(pair) && textsAgree(pair, ALIKE))
    );
  }

  // No key vouches for it, so the content must.
  if (pair.url === 'different') return false;
  if (pair.date === 'same' && pair.sameTitle && textFits) return true;
  if (pair.sameMoment && pair.id === 'same' && titlesAreAlike(pair) && textFits) return true;
  if (pair.date === 'different') return false;
  if (pair.id === 'different') return pair.sameTitle && textsAgree(pair, NEARLY_EQUAL);
  if (pair.sameTitle) return textFits;
  // Entries that all point to one page, such as release notes, often repeat a stock text.
  if (pair.text !== 'same') return false;
  return pair.titleOverlap >= NEARLY_EQUAL ? pair.telling : pair.url !== 'same' && tellOneStory(pair);
}

function isUnedited(pair: Comparison, shared: SharedKeys): boolean {
  if (pair.url === 'different') {
    if (pair.id !== 'same' || (pair.msApart > RECURRENCE_MS && !tellOneStory(pair))) return false;
    return !shared.id || pair.date === 'same' || pair.telling;
  }
  // Some feeds make up a new id and date at every request.
  const isVouchedFor = (pair.id === 'same' && !shared.id) || (pair.url === 'same' && !shared.url);
  return isVouchedFor || pair.date !== 'different' || pair.id !== 'different';
}

function isSameItem(pair: Comparison, shared: SharedKeys): boolean {
  if (pair.doi === 'same' && contentAgrees(pair)) return true;
  if (pair.id === 'different' && pair.msApart > RECURRENCE_MS) return false;
  return isRelinked(pair) || (pair.sameContent ? isUnedited(pair, shared) : isEdit(pair, shared));
}

function fitOf(pair: Comparison): number {
  if (pair.doi === 'different' && !(pair.id === 'same' && pair.sameTitle)) return 0;
  const agreements = [pair.id, pair.url, pair.doi, pair.date].filter((field) => field === 'same').length;
  return 1 + (pair.sameContent ? 10 : 0) + agreements + pair.titleOverlap + pair.textOverlap;
}

/** How well an item fits one that the same source gave before and no longer lists; 0 when it is another item. */
export function likeness(item: Traits, earlier: Traits, shared: SharedKeys): number {
  const pair = compare(item, earlier);
  return isSameItem(pair, shared) ? fitOf(pair) : 0;
}

/** An imported file's ids are exact, but two files may both number their rows from 1. */
export function likenessOfImported(item: Traits, earlier: Traits, shared: SharedKeys): number {
  const pair = compare(item, earlier);
  if (pair.id === 'different') return 0;
  // Many works are called "Editorial".
  const isLinked = [pair.id, pair.url, pair.doi].includes('same');
  if (!isLinked && !(pair.sameContent && pair.date !== 'different')) return 0;
  const isRelated = pair.sameContent || pair.url === 'same' || pair.doi === 'same' || textsAgree(pair, ALIKE);
  if (!isRelated && !(pair.sameTitle && pair.text !== 'different')) return 0;
  // A file has no bulletins that take turns under one id, so less shows that a row is corrected.
  const isCorrected =
    pair.id === 'same' &&
    !shared.id &&
    pair.url !== 'different' &&
    (pair.sameTitle || textsAgree(pair, ALIKE));
  return isCorrected || isSameItem(pair, shared) ? fitOf(pair) : 0;
}

/** Whether an imported item lacks the id or text of the one that it matches, and so must not replace it. */
export function saysLess(item: Traits, earlier: Traits): boolean {
  return (
    (item.idKey === null && earlier.idKey !== null) || (item.textKey === null && earlier.textKey !== null)
  );
}

function contentAgrees(pair: Comparison): boolean {
  return pair.titleOverlap >= NEARLY_EQUAL || textsAgree(pair, ALIKE);
}

/** Whether two items cannot be one work, whatever else they share. */
function areDifferentWorks(a: Traits, b: Traits): boolean {
  const doi = agreement(a.doiKey, b.doiKey);
  return doi === 'different' || (doi === 'unknown' && agreement(a.arxivKey, b.arxivKey) === 'different');
}

function isSamePaperByName(a: Traits, b: Traits, pair: Comparison): boolean {
  if (agreement(a.workKey, b.workKey) !== 'same' || !familiesAgree(a.families, b.families)) return false;
  if (pair.msApart > MAX_YEARS_APART * YEAR_MS) return false;
  if (a.isScholarly && b.isScholarly) return true;
  // An author's blog post often bears the paper's title.
  return (a.isScholarly || b.isScholarly) && !textsAreUnrelated(pair);
}

/** Whether an item is the one that another source has brought already. */
export function isSameWork(item: Traits, other: Traits, shared: SharedKeys): boolean {
  const pair = compare(item, other);
  if (areDifferentWorks(item, other)) return false;
  if (pair.doi === 'same' || agreement(item.arxivKey, other.arxivKey) === 'same') {
    const isSameTitle = agreement(item.workKey, other.workKey) === 'same';
    return contentAgrees(pair) || isSameTitle || familiesAgree(item.families, other.families);
  }
  if (isSamePaperByName(item, other, pair)) return true;
  if (pair.url !== 'same') return false;
  const sameHeadline = item.titleSketch === other.titleSketch;
  if (shared.url) return sameHeadline && item.textKey === other.textKey;
  // Two feeds of one site often carry different teasers under the same headline.
  const isRecurring = pair.date === 'different' && pair.text === 'different' && pair.textOverlap < UNRELATED;
  if (sameHeadline && item.titleSketch !== '') return !(isRecurring && pair.msApart >= DAY_MS);
  return tellOneStory(pair) || (textsAgree(pair, ALIKE) && (pair.sameMoment || pair.titleWords === 0));
}
