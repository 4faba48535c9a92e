// BM25F (Robertson, Zaragoza and Taylor, 2004): the fields' frequencies are added, then saturated.
// Every match is scored, so the best hit is never lost to a shortcut.
import { hasMember, type BitSet } from '../math/bit-set.js';
import { markEntries, markPostings } from './candidates.js';
import { CODE_COUNT, fromCode, type Postings } from './postings.js';

export interface Hit {
  entry: number;
  score: number;
}

export interface Ranking {
  lastEntry: number;
  averageLength: number;
  /** For each ranked word, the postings of its terms. */
  words: { weight: number; lists: Postings[] }[];
  /** The entries that may be hits; null when those are the entries that score. */
  candidates: BitSet | null;
}

// The top of the usual range, as weighted headings make frequencies larger.
const K1 = 2;
const B = 0.75;
const WEIGHT_SCALE = 1000;

// Reused between searches: making either costs more than most searches do.
const impacts = { averageLength: 0, byCode: new Float32Array(CODE_COUNT) };
let scoreBuffer = new Float32Array();

/** A word's inverse document frequency, as a positive whole number. */
export function weightOf(matchCount: number, entryCount: number): number {
  const others = Math.max(entryCount - matchCount, 0);
  return Math.ceil(WEIGHT_SCALE * Math.log(1 + (others + 0.5) / (matchCount + 0.5)));
}

/** How strongly a text has a word, from 0 towards 1. `relativeLength` is 1 for a body of average length. */
export function saturate(body: number, heading: number, relativeLength: number): number {
  // Only the body is scaled by its length: a title says as much above a long text as above a short one.
  const frequency = heading + body / (1 - B + B * relativeLength);
  return frequency / (frequency + K1);
}

/** The best `limit` hits that rank below `after`. Of two equal scores the later entry is first. */
export function bestHits(ranking: Ranking, limit: number, after: Hit | null): Hit[] {
  const { candidates, lastEntry } = ranking;
  const scores = scoreAll(ranking);
  const ceiling = after?.score ?? Infinity;
  const afterEntry = after?.entry ?? 0;
  let floor = candidates ? -1 : 0;
  let hits: Hit[] = [];
  for (let entry = lastEntry; entry > 0; entry--) {
    const score = scores[entry] ?? 0;
    if (score <= floor || score > ceiling || (score === ceiling && entry >= afterEntry)) continue;
    if (candidates && !hasMember(candidates, entry)) continue;
    if (hits.push({ entry, score }) < 2 * limit) continue;
    hits = hits.sort(bestFirst).slice(0, limit);
    floor = hits.at(-1)?.score ?? floor;
  }
  return hits.sort(bestFirst).slice(0, limit);
}

/** Every hit's entry, in no order of rank. */
export function allEntries({ candidates, lastEntry, words }: Ranking): number[] {
  const postings = words.flatMap(({ lists }) => lists);
  const marks = candidates ?? markPostings(postings, lastEntry);
  const entries: number[] = [];
  for (let entry = 1; entry <= lastEntry; entry++) if (hasMember(marks, entry)) entries.push(entry);
  return entries;
}

/** The same ranking, with only these of its entries as possible hits. */
export function narrowTo(ranking: Ranking, entries: number[]): Ranking {
  return { ...ranking, candidates: markEntries([entries], ranking.lastEntry) };
}

export function bestFirst(a: Hit, b: Hit): number {
  return b.score - a.score || b.entry - a.entry;
}

function scoreAll({ lastEntry, averageLength, words }: Ranking): Float32Array {
  if (scoreBuffer.length <= lastEntry) scoreBuffer = new Float32Array(2 * lastEntry + 1);
  const scores = scoreBuffer.fill(0, 0, lastEntry + 1);
  const impactByCode = impactsFor(averageLength);
  for (const { weight, lists } of words) {
    for (const postings of lists) addScores(scores, postings, weight, impactByCode);
  }
  return scores;
}

function addScores(scores: Float32Array, postings: Postings, weight: number, byCode: Float32Array): void {
  const { entries, codes } = postings;
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index] ?? 0;
    scores[entry] = (scores[entry] ?? 0) + weight * (byCode[codes[index] ?? 0] ?? 0);
  }
}

function impactsFor(averageLength: number): Float32Array {
  if (impacts.averageLength === averageLength) return impacts.byCode;
  for (let code = 0; code < CODE_COUNT; code++) {
    const { body, heading, length } = fromCode(code);
    impacts.byCode[code] = saturate(body, heading, length / averageLength);
  }
  impacts.averageLength = averageLength;
  return impacts.byCode;
}
