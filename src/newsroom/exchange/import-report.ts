import type { BadRow } from '../../sources/files/index.js';
import { toSingleLine } from '../../text/html/characters.js';

const MAX_LISTED_PROBLEMS = 1000;

/** Each row that was read is stored, updated, unchanged or rejected. */
export interface ImportReport {
  rows: number;
  stored: number;
  updated: number;
  /** Known already, or listed twice. */
  unchanged: number;
  rejected: number;
  problems: BadRow[];
  /** What was assumed or left out. */
  notices: string[];
}

export function emptyReport(): ImportReport {
  return { rows: 0, stored: 0, updated: 0, unchanged: 0, rejected: 0, problems: [], notices: [] };
}

export function reject(report: ImportReport, row: BadRow): void {
  if (++report.rejected <= MAX_LISTED_PROBLEMS) {
    report.problems.push({ ...row, problem: toSingleLine(row.problem) });
  }
}
