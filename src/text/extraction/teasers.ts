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

/**
 * Marks previews of other stories as furniture, by shape alone: short siblings of one kind, each with a line
 * that is wholly a link to another page of the site.
 */
export function markTeasers(boxes: Box[], url: string): void {
  const pageUrl = URL.parse(url);
  const withHeadline = new Set<Box>();
  for (const link of boxes) {
    if (link.tag !== 'a' || link.linkLength < MIN_HEADLINE_LENGTH) continue;
    const line = link.block;
    const isHeadline = line.ownLength === line.ownLinkLength || isHeading(line);
    if (!isHeadline || !leadsWithinSite(link, pageUrl)) continue;
    for (
      let box: Box | undefined = line;
      box && box.length <= MAX_TEASER_LENGTH && !withHeadline.has(box);
      box = box.parent
    ) {
      withHeadline.add(box);
    }
  }
  for (const parent of new Set([...withHeadline].map((box) => box.parent))) {
    const teasers =
      parent?.children.filter(
        (child) =>
          withHeadline.has(child) && !PARTS_OF_TEXT.has(child.tag) && child.linkLength < child.length,
      ) ?? [];
    const counts = new Map<string, number>();
    for (const teaser of teasers) counts.set(kindOf(teaser), (counts.get(kindOf(teaser)) ?? 0) + 1);
    for (const teaser of teasers)
      if ((counts.get(kindOf(teaser)) ?? 0) >= MIN_REPEATS) teaser.role = 'furniture';
  }
}
