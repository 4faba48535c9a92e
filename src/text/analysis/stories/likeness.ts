import { hashOf } from '../../language/index.js';
import { lengthOf } from '../../math/weights.js';
import type { Profile } from './profile.js';
import type { TermWeights } from './story-terms.js';

/** Reports this many days apart count as half as alike. */
export const HALF_LIFE_DAYS = 14;
const FEWEST_SHARED_TERMS = 2;
const FEWEST_NAMES_TO_COMPARE = 3;
const termsOfNumbers = (from: number, length: number): number[] =>
  Array.from({ length }, (_, step) => hashOf(String(from + step)));
/** These add to a likeness but make none, as reports of any event share a date. */
const DAYS_AND_YEARS = new Set([...termsOfNumbers(1, 31), ...termsOfNumbers(1900, 200)]);

const LEAST_LIKENESS = 0.06;
/** Full articles on one subject share background, whatever the event. */
const FOR_FULL_ARTICLES = 0.13;
const CHANCE_SHARED_TERMS = 2.2;
/** Merging two stories by mistake costs more than misplacing one report. */
const FOR_TWO_STORIES = 0.1;

/** From 0 to 1: how much two reports or stories seem to be about one event. */
export function likeness(one: Profile, other: Profile): number {
  const words = cosine(one.terms, other.terms, DAYS_AND_YEARS);
  if (words === 0) return 0;
  const fullness = Math.min(one.fullness, other.fullness);
  // Two earthquakes share their words but not their names. A headline has too few names to go by.
  const hasNames = Math.min(one.names.size, other.names.size) >= FEWEST_NAMES_TO_COMPARE;
  const namesLag = hasNames ? Math.max(0, words - cosine(one.names, other.names)) : 0;
  // A loose story resembles much. With full articles, this turns the cosine into the mean over pairs of reports.
  const tightness = (lengthOf(one.terms) / one.reports) * (lengthOf(other.terms) / other.reports);
  const nearness = 1 / (1 + Math.abs(one.day - other.day) / HALF_LIFE_DAYS);
  return (words - fullness * namesLag) * tightness ** fullness * nearness;
}

/** The likeness from which the two are one story. */
export function leastLikeness(one: Profile, other: Profile): number {
  const forFullArticles = FOR_FULL_ARTICLES * Math.min(one.fullness, other.fullness);
  // Between two short texts, a few shared words are a high cosine and little proof.
  const forFewWords = CHANCE_SHARED_TERMS / Math.max(one.terms.size, other.terms.size, 1);
  const forTwoStories = FOR_TWO_STORIES * (1 - 1 / Math.min(one.reports, other.reports));
  return LEAST_LIKENESS + forFullArticles + forFewWords + forTwoStories;
}

export function cosine(one: TermWeights, other: TermWeights, uncounted?: ReadonlySet<number>): number {
  const [fewer, more] = one.size <= other.size ? [one, other] : [other, one];
  let product = 0;
  let shared = 0;
  for (const [term, weight] of fewer) {
    const otherWeight = more.get(term);
    if (!otherWeight) continue;
    product += weight * otherWeight;
    if (!uncounted?.has(term)) shared++;
  }
  return shared < FEWEST_SHARED_TERMS ? 0 : product / (lengthOf(one) * lengthOf(other));
}
