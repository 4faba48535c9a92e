import { type Box, isHeading } from './boxes.js';
import { attributeIn, textIn } from './tree.js';

const SEPARATOR = /\s[-–—|·•»«:/~>]{1,2}\s|\s?[|｜]\s?|(?<=\P{ASCII})[_－](?=\P{ASCII})/gu;
const MAX_TITLE_LENGTH = 400;
const MAX_CANDIDATES = 150;

/** Letters and digits only, since a heading and a meta tag often differ in quotes, dashes and case. */
const keyOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

function looksLikeHeadline(box: Box): boolean {
  if (box.length === 0 || box.length > MAX_TITLE_LENGTH) return false;
  return (
    isHeading(box) ||
    (box.ownLength > 0 && /title|headline|titel/i.test(attributeIn(box.element, 'class') ?? ''))
  );
}

/** The element that shows the headline: the one that best agrees with a declared title, else the first `h1`. */
export function findHeadline(boxes: Box[], titles: string[], siteNames: string[]): Box | undefined {
  const siteKeys = siteNames.map(keyOf);
  const titleKeys = titles.map((title) => keyOf(withoutSiteName(title, siteNames)));
  let best: Box | undefined;
  let bestScore = 0;
  const candidates = boxes
    .filter(looksLikeHeadline)
    .filter((box, position) => position < MAX_CANDIDATES || box.tag === 'h1');
  for (const box of candidates.slice(0, 2 * MAX_CANDIDATES)) {
    const key = keyOf(textIn(box.element) ?? '');
    if (key === '' || siteKeys.includes(key)) continue;
    const shares = titleKeys.map((title) =>
      title.includes(key) || key.includes(title)
        ? Math.min(key.length, title.length) / Math.max(key.length, title.length)
        : 0,
    );
    const agreement = Math.max(0, ...shares.filter((share) => share > 0.3));
    // A linked `h1` is as often the site's logo.
    const rank =
      box.tag === 'h1' ? (box.linkLength > 0 ? 0.2 : 0.8) : isHeading(box) && agreement > 0 ? 0.1 : 0;
    if (agreement + rank > bestScore) [best, bestScore] = [box, agreement + rank];
  }
  return best;
}

function withoutSiteName(written: string, siteNames: string[]): string {
  const title = written.slice(0, MAX_TITLE_LENGTH * 5);
  const siteKeys = siteNames.map(keyOf);
  for (const { index, 0: separator } of title.matchAll(SEPARATOR)) {
    const [before, after] = [title.slice(0, index), title.slice(index + separator.length)];
    if (siteKeys.includes(keyOf(after))) return before;
    if (siteKeys.includes(keyOf(before))) return after;
  }
  return title;
}

/** `titles` are the declared ones, the most trusted first. */
export function chooseTitle(
  titles: string[],
  siteNames: string[],
  shown: string | undefined,
): string | undefined {
  const declared = titles
    .map((title) => withoutSiteName(title, siteNames))
    .find((title) => !siteNames.map(keyOf).includes(keyOf(title)));
  if (declared === undefined) return shown ?? titles[0];
  const parts = declared.split(SEPARATOR);
  if (parts.length === 1) return declared;
  // Only the page can tell a dash within the headline from a dash before the site's name.
  if (shown && keyOf(declared).includes(keyOf(shown))) return shown;
  const longest = parts.reduce((first, second) => (second.length > first.length ? second : first));
  return /[|｜»_]/.test(declared) || titles.length === 1 ? longest : declared;
}
