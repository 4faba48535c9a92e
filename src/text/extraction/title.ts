import { maxBy } from 'es-toolkit/array';
import { type Box, isHeading, textOf } from './boxes.js';
import { isSuspect } from './roles.js';
import { attributeIn } from './tree.js';

const SEPARATOR = /\s[-–—|·•»«:/~>]{1,2}\s|\s?[|｜]\s?|(?<=\P{ASCII})[_－](?=\P{ASCII})/gu;
const TITLE_CLASS = /title|headline|titel/i;
const LOGO_CLASS = /logo|site-?(?:title|name)|brand/i;
const MAX_TITLE_LENGTH = 400;
const MAX_CANDIDATES = 150;
const DOUBTFUL_SHARE = 0.5;
const MIN_AGREEMENT = 0.3;
const MAX_FURNITURE_LENGTH = 600;

/** Letters and digits only, since a heading and a meta tag often differ in quotes, dashes and case. */
const keyOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, '');

function looksLikeHeadline(box: Box): boolean {
  if (box.length === 0 || box.length > MAX_TITLE_LENGTH) return false;
  return isHeading(box) || (box.ownLength > 0 && TITLE_CLASS.test(attributeIn(box.element, 'class') ?? ''));
}

/** From 0 to 1: how much of the longer text the shorter one makes up, if it is a good part of it. */
function agreementOf(first: string, second: string): number {
  if (!first.includes(second) && !second.includes(first)) return 0;
  const share = Math.min(first.length, second.length) / Math.max(first.length, second.length);
  return share > MIN_AGREEMENT ? share : 0;
}

function bonusForTag(box: Box, agreement: number): number {
  // A linked `h1` is as often the site's logo.
  if (box.tag === 'h1') return box.linkLength > 0 ? 0.2 : 0.8;
  return isHeading(box) && agreement > 0 ? 0.1 : 0;
}

/** The element that shows the headline: the one that best agrees with a declared title, else the first `h1`. */
export function findHeadline(boxes: Box[], titles: string[], siteNames: string[]): Box | undefined {
  const siteKeys = siteNames.map(keyOf);
  const titleKeys = titles.map((title) => keyOf(withoutSiteName(title, siteNames)));
  const candidates = boxes
    .filter(looksLikeHeadline)
    .filter((box, position) => position < MAX_CANDIDATES || box.tag === 'h1');
  let best: Box | undefined;
  let bestScore = 0;
  for (const box of candidates.slice(0, 2 * MAX_CANDIDATES)) {
    const key = keyOf(textOf(box));
    if (key === '' || siteKeys.includes(key)) continue;
    const agreement = Math.max(0, ...titleKeys.map((title) => agreementOf(title, key)));
    // The short end of a title is usually the site's name.
    const isSuffix = titleKeys.some((title) => title.endsWith(key) && title.length > 2 * key.length);
    const score =
      (agreement + bonusForTag(box, agreement)) * (isSuffix || isInFurniture(box) ? DOUBTFUL_SHARE : 1);
    if (score > bestScore) [best, bestScore] = [box, score];
  }
  return best;
}

/** Sticky bars, logos and lists of recent stories repeat the headline or pose as one. */
function isInFurniture(box: Box | undefined): boolean {
  if (!box || box.length >= MAX_FURNITURE_LENGTH) return false;
  const isLogo = LOGO_CLASS.test(attributeIn(box.element, 'class') ?? '');
  return isLogo || isSuspect(box.role) || box.tag === 'li' || isInFurniture(box.parent);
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
  const siteKeys = siteNames.map(keyOf);
  const declared = titles
    .map((title) => withoutSiteName(title, siteNames))
    .find((title) => !siteKeys.includes(keyOf(title)));
  if (declared === undefined) return shown ?? titles[0];
  const parts = declared.split(SEPARATOR);
  if (shown) {
    // Only the page can tell a dash within the headline from a dash before the site's name.
    if (parts.length > 1 && keyOf(declared).includes(keyOf(shown))) return shown;
    // A lone title that says less than the headline, and something else, is the site's name.
    const saysLess = titles.length === 1 && declared.length < shown.length;
    if (saysLess && !keyOf(shown).includes(keyOf(declared))) return shown;
  }
  const longest = maxBy(parts, (part) => part.length);
  return /[|｜»_]/.test(declared) || titles.length === 1 ? longest : declared;
}
