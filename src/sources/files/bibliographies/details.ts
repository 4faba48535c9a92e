// What BibTeX and RIS have in common.
import { decodeHTMLStrict } from 'entities';
import { readDate, type PublicationDate } from '../../dates/read-date.js';
import { DATE_PRECISIONS } from '../../publication.js';

const INLINE_TAG =
  /<\/?(?:i|b|u|em|strong|su[bp]|inf|scp?|italic|bold|span|p|(?:jats|mml):[\w-]+)(?: [^<>]{0,200})?\/?>/gi;

/** Publishers leave their own tags and entities in these plain-text formats. */
export function withoutMarkup(text: string): string {
  return decodeHTMLStrict(text.replace(/<\/(?:jats:)?(?:p|title)>/gi, '\n\n').replace(INLINE_TAG, ''));
}

export function splitKeywords(list: string): string[] {
  return list
    .split(/[;\n]/.test(list) ? /[;\n]/ : ',')
    .filter((keyword) => !/^\s*(?:n\/a)?\s*$/i.test(keyword));
}

/** The most precise of several spellings, among those that agree with the first on the year. */
export function bestDate(spellings: (string | undefined)[]): PublicationDate | undefined {
  const dates = spellings.map((spelling) => readDate(spelling)).filter((date) => date !== null);
  return dates
    .filter(({ publishedAt }) => publishedAt.getUTCFullYear() === dates[0]?.publishedAt.getUTCFullYear())
    .sort(
      (one, other) =>
        DATE_PRECISIONS.indexOf(other.datePrecision) - DATE_PRECISIONS.indexOf(one.datePrecision),
    )[0];
}

/** A year with what is said of its month and day: "3", "SEP 22", or a range such as "JUL-DEC". */
export function withinYear(year: string | undefined, rest: string | undefined): string | undefined {
  if (!year || !rest || /\d{4}/.test(rest)) return undefined;
  if (/^[\d\s/-]+$/.test(rest)) return [year, ...(rest.match(/\d+/g) ?? [])].join('-');
  return `${rest.replace(/(?<=\p{L}\.?) ?[-–/]+ ?\p{L}.*/u, '')} ${year}`;
}
