import { completePublication, type Publication, type RawPublication } from '../../sources/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import type { Judged } from '../sources/rules.js';

const MAX_TITLE_LENGTH = 2000;
const DERIVED_TITLE_LENGTH = 80;

export function shorten(text: string, length: number): string {
  // The cut may fall inside a surrogate pair.
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

/** A list needs something to show, so an item with no title is named by its first words. */
export function withTitle(publication: Publication): Publication {
  if (publication.title) return publication;
  const start = toSingleLine(publication.text.slice(0, MAX_TITLE_LENGTH));
  const lastSpace = start.lastIndexOf(' ', DERIVED_TITLE_LENGTH - 1);
  const endsAtWord = start.length > DERIVED_TITLE_LENGTH && lastSpace > DERIVED_TITLE_LENGTH / 2;
  const title = endsAtWord ? `${start.slice(0, lastSpace)}…` : shorten(start, DERIVED_TITLE_LENGTH);
  return { ...publication, title };
}

/** The item in the one format, and the reason to keep it out, if there is one. */
export function validate(
  raw: RawPublication,
  documentUrl: string | null,
  judge: (item: Judged) => string | null,
): { publication: Publication; rejection: string | null } {
  const publication = completePublication(raw, documentUrl);
  publication.title = shorten(publication.title, MAX_TITLE_LENGTH);
  const isEmpty = !publication.title && !publication.text && !/<(?:img|video|audio)\b/.test(publication.html);
  return { publication, rejection: isEmpty ? 'It has neither a title nor a body.' : judge(publication) };
}
