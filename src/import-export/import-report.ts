import type { BadRow, FileRow, Restriction } from '../sources/files/index.js';
import { toSingleLine } from '../text/html/characters.js';

const MAX_LISTED_PROBLEMS = 1000;

const REASONS: Record<Restriction, string> = {
  UNPUBLISHED: 'draft, scheduled or trashed',
  PRIVATE: 'private',
  PASSWORD: 'protected by a password',
  PAID: 'priced or for members',
  NOT_CONTENT: 'not a post or page',
  UNSTATED:
    'exported by a Gleaner that did not say what is public and free (export them again with this one)',
};

/** Each row that was read is stored, updated, unchanged or rejected. */
export interface ImportReport {
  rows: number;
  stored: number;
  updated: number;
  /** Known already, or listed twice. */
  unchanged: number;
  rejected: number;
  /** Rows of a public import that were not made public, and how many for each reason. */
  withheld: number;
  withheldFor: Partial<Record<Restriction, number>>;
  problems: BadRow[];
  /** What was assumed or left out. */
  notices: string[];
}

export function emptyReport(): ImportReport {
  return {
    rows: 0,
    stored: 0,
    updated: 0,
    unchanged: 0,
    rejected: 0,
    withheld: 0,
    withheldFor: {},
    problems: [],
    notices: [],
  };
}

export function reject(report: ImportReport, row: BadRow): void {
  if (++report.rejected <= MAX_LISTED_PROBLEMS) {
    report.problems.push({ ...row, problem: toSingleLine(row.problem) });
  }
}

/** Counts the rows of a public import that were stored for staff only. A rejected row was not stored at all. */
export function countWithheld(report: ImportReport, rows: FileRow[]): void {
  const rejectedLines = new Set(report.problems.map(({ line }) => line));
  for (const row of rows) {
    if ('problem' in row || !row.restriction || rejectedLines.has(row.line)) continue;
    report.withheld++;
    report.withheldFor[row.restriction] = (report.withheldFor[row.restriction] ?? 0) + 1;
  }
}

/** A copy of the report as it stands, with a notice of what was withheld. */
export function asTold(report: ImportReport): ImportReport {
  const told = structuredClone(report);
  const reasons = Object.entries(report.withheldFor).map(
    ([restriction, count]) => `${count} ${REASONS[restriction as Restriction]}`,
  );
  if (reasons.length > 0) {
    told.notices.push(`Not made public, and kept for staff only: ${reasons.join('; ')}.`);
  }
  return told;
}
