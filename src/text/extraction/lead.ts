import { IMAGE_SOURCES } from '../html/attributes.js';
import { type Box, contains, isHeading, proseIn } from './boxes.js';
import { isSuspect } from './roles.js';
import { attributeIn } from './tree.js';

const MIN_UNNAMED_LENGTH = 100;
const MIN_NAMED_LENGTH = 50;
const MAX_NAMED_LENGTH = 800;
// A single line under the headline is a second headline, not the text's first paragraph.
const MAX_SUBTITLE_LENGTH = 130;
// More blocks than this between the headline and the body are something else.
const MAX_BLOCKS = 3;
const MIN_IMAGE_PIXELS = 150;

function isLead(box: Box): boolean {
  if (proseIn(box) > MIN_UNNAMED_LENGTH) return true;
  const isNamed = box.role === 'lead' || isHeading(box);
  return isNamed && box.linkLength === 0 && box.length > MIN_NAMED_LENGTH && box.length < MAX_NAMED_LENGTH;
}

/** The summary and picture that many layouts put under the headline, outside the element that holds the body. */
export function findLead(boxes: Box[], headline: Box | undefined, body: Box): Box[] {
  const lead = new Map<number, Box>();
  for (let position = headline?.end ?? body.start; position < body.start; position += 1) {
    const box = boxes[position] as Box;
    if (contains(box, body)) continue;
    const isPicture = box.tag === 'figure' && box.hasMedia;
    const isWanted = isPicture || (!isSuspect(box.role) && isLead(box));
    if (isWanted || isSuspect(box.role)) position = box.end - 1;
    if (!isWanted || (isSuspect(box.role) && box.role !== 'caption')) continue;
    box.isHtmlOnly = isPicture || box.length <= MAX_SUBTITLE_LENGTH;
    // Layouts repeat the summary for each size of screen.
    lead.set(box.length, box);
  }
  const found = [...lead.values()];
  return found.filter((box) => box.tag !== 'figure').length <= MAX_BLOCKS ? found : [];
}

/** Lazy loaders keep the address in an attribute of their own, and a placeholder in `src`. */
function addressOfPicture({ tag, element }: Box): string | undefined {
  if (tag !== 'img') return undefined;
  const width = Number(attributeIn(element, 'width'));
  if (width < MIN_IMAGE_PIXELS && !attributeIn(element, 'data-src')) return undefined;
  return IMAGE_SOURCES.map((name) => attributeIn(element, name)).find(
    (link) => link && !link.startsWith('data:'),
  );
}

/** The address of the first picture after the headline that is neither an icon nor part of the furniture. */
export function findLeadImage(boxes: Box[], headline: Box | undefined, body: Box): string | undefined {
  for (let position = Math.min(headline?.end ?? body.start, body.start); position < body.end; position += 1) {
    const box = boxes[position] as Box;
    const isFurniture = isSuspect(box.role) && box.role !== 'caption' && box.tag !== 'noscript';
    if (box.isDropped || (isFurniture && !contains(box, body))) position = box.end - 1;
    else if (addressOfPicture(box)) return addressOfPicture(box);
  }
  return undefined;
}
