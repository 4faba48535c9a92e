import { toSingleLine } from '../text/html/characters.js';

const DOI =
  /^(?:doi:? ?|(?:info|urn):doi[:/]|(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/)*(10\.\d{4,9}(?:\.\d+)*\/\S+)$/;

// How the large publishing platforms address a work: /doi/10.…, /doi/full/10.…, /article/10.….
const DOI_PATH = /^\/(?:doi\/(?:[a-z]+\/)?|(?:article|chapter)\/)(10\..+?)\/?$/;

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

/** The DOI that a publisher's address for a work ends in. */
export function doiInAddress(address: string | null): string | null {
  if (!address?.includes('/10.')) return null;
  const path = URL.parse(address)?.pathname.replace(/\/(?:abstract|full|meta|pdf)$/, '') ?? '';
  return normalizeDoi(DOI_PATH.exec(path)?.[1]);
}
