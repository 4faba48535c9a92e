/* eslint-disable no-control-regex -- control characters are this file's subject */
const UNPRINTABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]/g;
const LONE_SURROGATE = /\p{Surrogate}/gu;
const SUSPECT = /[^\t\n\r -~\xa0-\ud7ff]/;
const CONTROL_SPACES = '\v\f\x85';

/** Removes what PostgreSQL, JSON or XML would refuse. Tabs and line ends stay. */
export function removeUnprintable(text: string): string {
  if (!SUSPECT.test(text)) return text;
  const wellFormed = text.isWellFormed() ? text : text.replace(LONE_SURROGATE, '');
  return wellFormed.replace(UNPRINTABLE, (character) => (CONTROL_SPACES.includes(character) ? ' ' : ''));
}

/** Turns each run of white space into one space. Single spaces are not matched, which is much faster. */
export function collapseSpaces(text: string): string {
  return text.replace(/[^\S ]\s*| \s+/g, ' ');
}

export function toSingleLine(text: string): string {
  return collapseSpaces(removeUnprintable(text)).trim();
}
