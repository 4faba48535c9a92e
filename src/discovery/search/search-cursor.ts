// Each new article shifts the statistics, and with them the order. So a cursor carries those that the
// first page was ranked with, and later pages neither repeat nor skip a hit.
// It must not carry the words' weights: they would tell whether any draft has a word.
import { readCursor } from '../../platform/index.js';
import type { Hit } from '../../text/search/bm25.js';

export interface Statistics {
  /** When the first page was ranked, in hours since 1970 (0 if age does not count), and the index's last entry then. */
  hour: number;
  lastEntry: number;
  averageLength: number;
  entryCount: number;
}

export function toPosition(
  { score, entry }: Hit,
  { hour, lastEntry, averageLength, entryCount }: Statistics,
): string[] {
  return [score, entry, hour, lastEntry, averageLength, entryCount].map(String);
}

export function readPosition(cursor: string): { hit: Hit; statistics: Statistics } {
  const isScore = (part: string): boolean => Number(part) >= 0;
  const isCount = (part: string): boolean => /^[1-9]\d{0,9}$/.test(part);
  const isHour = (part: string): boolean => part === '0' || isCount(part);
  const checks = [isScore, isCount, isHour, isCount, isCount, isCount];
  const [score = 0, entry = 0, hour = 0, lastEntry = 0, averageLength = 1, entryCount = 1] = readCursor(
    cursor,
    ...checks,
  ).map(Number);
  return { hit: { score, entry }, statistics: { hour, lastEntry, averageLength, entryCount } };
}
