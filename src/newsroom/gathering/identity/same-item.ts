// Whether two items are one. In doubt they are two: a copy is linked to its original later, but a wrong merge
// overwrites an article.
import { overlap, sketchSize } from './sketch.js';
import type { Traits } from './traits.js';
import { familiesAgree } from './work-names.js';

/** Shorter texts ("Read more", "Comments") agree by accident. */
const MIN_TELLING_WORDS = 6;
const ALIKE = 0.5;
const NEARLY_EQUAL = 0.8;
const UNRELATED = 0.15;
/** How long a preprint may wait for its journal. */
const MAX_YEARS_APART = 4;
const YEAR_MS = 365.25 * 86_400_000;

type Agreement = 'same' | 'different' | 'unknown';

function agreement<Value>(a: Value | null, b: Value | null): Agreement {
  if (a === null || b === null) return 'unknown';
  return a === b ? 'same' : 'different';
}

interface Comparison extends Record<'id' | 'url' | 'doi' | 'date' | 'text', Agreement> {
  sameTitle: boolean;
  sameContent: boolean;
  titleOverlap: number;
  textOverlap: number;
  /** Whether both texts are long enough for their overlap to be evidence. */
  telling: boolean;
}

function compare(a: Traits, b: Traits): Comparison {
  const text = agreement(a.textKey, b.textKey);
  const sameTitle = a.titleKey === b.titleKey;
  return {
    id: agreement(a.idKey, b.idKey),
    url: agreement(a.urlKey, b.urlKey),
    doi: agreement(a.doiKey, b.doiKey),
    date: agreement(a.datedAt, b.datedAt),
    text,
    sameTitle,
    sameContent: sameTitle && a.textKey === b.textKey,
    titleOverlap: overlap(a.titleSketch, b.titleSketch),
    textOverlap: text === 'same' ? 1 : overlap(a.textSketch, b.textSketch),
    telling: Math.min(sketchSize(a.textSketch), sketchSize(b.textSketch)) >= MIN_TELLING_WORDS,
  };
}

function textsAgree(pair: Comparison, least: number): boolean {
  return pair.telling && pair.textOverlap >= least;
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

function isEdit(pair: Comparison, shared: SharedKeys): boolean {
  const byId = pair.id === 'same' && !shared.id;
  const byUrl = pair.url === 'same' && !shared.url;
  const textFits = pair.text === 'unknown' || pair.textOverlap >= ALIKE;
  const unrelatedText = pair.telling && pair.textOverlap < UNRELATED;

  if (byId && byUrl) return !(unrelatedText && pair.titleOverlap < ALIKE && pair.date === 'different');
  if ((byId && pair.url !== 'different') || (byUrl && pair.id !== 'different')) {
    if (textsAgree(pair, ALIKE)) return true;
    if (pair.sameTitle) return textFits || pair.date !== 'different' || (byId && pair.url === 'same');
    if (byId && pair.date === 'same') return true;
    return !unrelatedText && pair.date !== 'different' && pair.titleOverlap >= ALIKE;
  }
  if (byId) {
    if (pair.sameTitle) {
      return textFits || pair.date === 'same' || (pair.date === 'unknown' && !unrelatedText);
    }
    const isReworded = pair.date === 'same' && pair.titleOverlap >= NEARLY_EQUAL && textFits;
    return isReworded || textsAgree(pair, NEARLY_EQUAL);
  }
  if (byUrl) return textsAgree(pair, ALIKE) || (pair.sameTitle && textFits && pair.date !== 'different');

  // No key vouches for it, so the content must.
  if (pair.url === 'different') return false;
  if (pair.date === 'same' && pair.sameTitle && textFits) return true;
  if (pair.date === 'different') return false;
  if (pair.id === 'different') return pair.sameTitle && textsAgree(pair, NEARLY_EQUAL);
  if (pair.sameTitle) return textFits;
  // Entries that all point to one page, such as release notes, often repeat a stock text.
  return pair.text === 'same' && pair.telling && (pair.url !== 'same' || pair.titleOverlap >= NEARLY_EQUAL);
}

function isUnedited(pair: Comparison, shared: SharedKeys): boolean {
  if (pair.url === 'different') {
    return pair.id === 'same' && (!shared.id || pair.date === 'same' || pair.telling);
  }
  // Some feeds make up a new id and date at every request.
  const isVouchedFor = (pair.id === 'same' && !shared.id) || (pair.url === 'same' && !shared.url);
  return isVouchedFor || pair.date !== 'different' || pair.id !== 'different';
}

/** How well an item fits one that the same source gave before and no longer lists; 0 when it is another item. */
export function likeness(item: Traits, earlier: Traits, shared: SharedKeys): number {
  const pair = compare(item, earlier);
  if (pair.doi === 'different' && !(pair.id === 'same' && pair.sameTitle)) return 0;
  const isSame =
    (pair.doi === 'same' && contentAgrees(pair)) ||
    (pair.sameContent ? isUnedited(pair, shared) : isEdit(pair, shared));
  if (!isSame) return 0;
  const agreements = [pair.id, pair.url, pair.doi, pair.date].filter((field) => field === 'same').length;
  return 1 + (pair.sameContent ? 10 : 0) + agreements + pair.titleOverlap + pair.textOverlap;
}

/** An imported file's ids are exact, but two files may both number their rows from 1. */
export function likenessOfImported(item: Traits, earlier: Traits, shared: SharedKeys): number {
  const pair = compare(item, earlier);
  if (pair.id === 'different') return 0;
  // Many works are called "Editorial".
  const isLinked = [pair.id, pair.url, pair.doi].includes('same');
  if (!isLinked && !(pair.sameContent && pair.date !== 'different')) return 0;
  const isRelated = pair.sameContent || pair.url === 'same' || pair.doi === 'same' || textsAgree(pair, ALIKE);
  return isRelated || (pair.sameTitle && pair.text !== 'different') ? likeness(item, earlier, shared) : 0;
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
  const yearsApart = a.datedAt === null || b.datedAt === null ? 0 : Math.abs(a.datedAt - b.datedAt) / YEAR_MS;
  if (yearsApart > MAX_YEARS_APART) return false;
  if (a.isScholarly && b.isScholarly) return true;
  // An author's blog post often bears the paper's title.
  return (a.isScholarly || b.isScholarly) && !(pair.telling && pair.textOverlap < UNRELATED);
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
  const isFarApart = Math.abs((item.datedAt ?? 0) - (other.datedAt ?? 0)) >= 86_400_000;
  return textsAgree(pair, ALIKE) || (sameHeadline && item.titleSketch !== '' && !(isRecurring && isFarApart));
}
