// The citation formats and OPML have no field for who may read a work, so Gleaner's exports carry a mark of their own.
import type { Restriction } from '../rows.js';
import type { ExportedArticle } from '../writers/exported-article.js';

const OWN_KEY = /^\s*gleaner\d+\s*$/;
const OWN_MARK = /^\s*gleaner:(\w+)\s*$/;
const MARKED: Restriction[] = ['UNPUBLISHED', 'PRIVATE', 'PAID'];

export function accessMarkOf({
  status,
  isPublic,
  isPaid,
}: Pick<ExportedArticle, 'status' | 'isPublic' | 'isPaid'>): string {
  if (isPublic) return isPaid ? 'gleaner:paid' : 'gleaner:public';
  return status === 'GATHERED' ? 'gleaner:private' : 'gleaner:unpublished';
}

/** What Gleaner exported and has no mark is from 0.1.0, or has lost the mark in another program. */
export function restrictionOfMark(mark = '', isOwnExport = false): Restriction | undefined {
  const access = OWN_MARK.exec(mark)?.[1]?.toUpperCase();
  if (access === 'PUBLIC' || (!access && !isOwnExport)) return undefined;
  return MARKED.find((restriction) => restriction === access) ?? 'UNSTATED';
}

export function restrictionOfCitation(key = '', mark = ''): Restriction | undefined {
  return restrictionOfMark(mark, OWN_KEY.test(key));
}
