import { pick } from 'es-toolkit/object';
import type { Publication } from '../../sources/index.js';

/** What one origin of a work may supply for another. Fields in a group travel together; the first tells if it is there. */
export const DETAIL_GROUPS = [
  ['html', 'text'],
  ['byline', 'authors'],
  ['doi'],
  ['venue'],
  ['pdfUrl'],
] as const;

export type Details = Pick<Publication, (typeof DETAIL_GROUPS)[number][number]>;

/** Each detail that `own` lacks comes from the first of `others` to have it. */
export function withMissingDetails<Work extends Details>(own: Work, others: Details[]): Work {
  const found = DETAIL_GROUPS.map((group) => {
    const lender = own[group[0]] ? undefined : others.find((other) => other[group[0]]);
    return lender && pick(lender, group);
  });
  return Object.assign({ ...own }, ...found);
}
