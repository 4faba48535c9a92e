import { getOrInsert } from '../get-or-insert.js';
import { type Box, isHeading, kindOf } from './boxes.js';
import { attributeIn } from './tree.js';

const PARTS_OF_TEXT = new Set(['p', 'tr', 'td']);
const MIN_REPEATS = 2;
const MAX_TEASER_LENGTH = 600;
const MIN_HEADLINE_LENGTH = 15;

function leadsWithinSite(link: Box, pageUrl: URL | null): boolean {
  const href = attributeIn(link.element, 'href') ?? '#';
  if (href.includes('#')) return false;
  return !href.includes('//') || (pageUrl !== null && href.includes(pageUrl.hostname.replace(/^www\./, '')));
}

/** The short elements that hold a line which is wholly a link to another page of the site. */
function findWithHeadline(boxes: Box[], pageUrl: URL | null): Set<Box> {
  const found = new Set<Box>();
  for (const link of boxes) {
    if (link.tag !== 'a' || link.linkLength < MIN_HEADLINE_LENGTH) continue;
    const line = link.block;
    const isHeadline = line.ownLength === line.ownLinkLength || isHeading(line);
    if (!isHeadline || !leadsWithinSite(link, pageUrl)) continue;
    for (let box: Box | undefined = line; box && box.length <= MAX_TEASER_LENGTH; box = box.parent) {
      if (found.has(box)) break;
      found.add(box);
    }
  }
  return found;
}

/** Marks previews of other stories by shape alone: short siblings of one kind, each a linked headline and a brief. */
export function markTeasers(boxes: Box[], url: string): void {
  const groups = new Map<string, Box[]>();
  for (const box of findWithHeadline(boxes, URL.parse(url))) {
    if (PARTS_OF_TEXT.has(box.tag) || box.linkLength === box.length) continue;
    getOrInsert(groups, `${box.parent?.start} ${kindOf(box)}`, () => []).push(box);
  }
  for (const teaser of [...groups.values()].filter((group) => group.length >= MIN_REPEATS).flat()) {
    teaser.role = 'furniture';
  }
}
