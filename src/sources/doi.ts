import { toSingleLine } from '../text/html/characters.js';

const DOI =
  /^(?:doi:? ?|(?:info|urn):doi[:/]|(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/)*(10\.\d{4,9}(?:\.\d+)*\/\S+)$/;

function decodePercents(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A DOI, bare or behind `doi:` or a resolver's address, in lower case. Null for anything else. */
export function normalizeDoi(value: string | null | undefined): string | null {
  if (!value?.includes('10.')) return null;
  return DOI.exec(toSingleLine(decodePercents(value)).toLowerCase())?.[1] ?? null;
}
