// Each new article shifts the statistics, and with them the order. So a cursor carries those that the
// first page was ranked with, and later pages neither repeat nor skip a hit.
import { readCursor } from '../../platform/index.js';
import type { Hit } from '../../text/search/bm25.js';

export interface Statistics {
  /** When the first page was ranked, in hours since 1970, and the index's last entry then. */
  hour: number;
  lastEntry: number;
  averageLength: number;
  /** One for each ranked word. */
  weights: number[];
}

export function toPosition(
  { score, entry }: Hit,
  { hour, lastEntry, averageLength, weights }: Statistics,
): string[] {
  return [score, entry, hour, lastEntry, averageLength, ...weights].map(String);
}

export function readPosition(cursor: string, wordCount: number): { hit: Hit; statistics: Statistics } {
  const isScore = (part: string): boolean => Number(part) >= 0;
  const isCount = (part: string): boolean => /^[1-9]\d{0,9}$/.test(part);
  const checks = [isScore, ...Array.from({ length: 4 + wordCount }, () => isCount)];
  const [score = 0, entry = 0, hour = 0, lastEntry = 0, averageLength = 1, ...weights] = readCursor(
    cursor,
    ...checks,
  ).map(Number);
  return { hit: { score, entry }, statistics: { hour, lastEntry, averageLength, weights } };
}
