import { type Box, contains, isHeading, textOf } from './boxes.js';

const MAX_CAPTION_LENGTH = 300;
const FRAMES = new Set(['div', 'figure', 'center']);
const CONTENT_TAGS = new Set(['table', 'pre', 'blockquote', 'ul', 'ol']);
const CREDIT =
  /©|\b(?:photo|image|foto|bild|credit|quelle|source)s?\s?:|фото\s?:|getty|reuters|\b(?:ap|afp|dpa)\b/i;

/** A picture followed by a line or two. */
function isFrame(box: Box): boolean {
  if (!box.hasMedia || box.length === 0 || box.length > MAX_CAPTION_LENGTH || !FRAMES.has(box.tag)) {
    return false;
  }
  const [picture, ...rest] = box.children.filter((child) => child.hasMedia || child.length > 0);
  if (!picture?.hasMedia || picture.length > 0 || rest.length > 2) return false;
  return !rest.some((part) => isHeading(part) || CONTENT_TAGS.has(part.tag));
}

/**
 * Every caption stays in the HTML, once. The plain text is what summaries and keywords are made from, so it takes
 * only a `figcaption` that explains a picture: not the lines of a gallery or a player, nor an agency's credit.
 */
export function markCaptions(boxes: Box[], body: Box, core: Box): void {
  const seen = new Set<string>();
  for (let position = body.start + 1; position < body.end; position += 1) {
    const box = boxes[position] as Box;
    if (box.isDropped) position = box.end - 1;
    if (box.isDropped || box.length === 0 || contains(box, core)) continue;
    const isUnnamed = box.role === 'plain' && box.length < body.length / 4 && isFrame(box);
    if (box.role !== 'caption' && !isUnnamed) continue;
    // In a story told in pictures, the captions are the text.
    if (box.length > body.length / 2) continue;
    const parts = boxes.slice(box.start, box.end);
    if (box.tag !== 'figcaption' && parts.some((part) => CONTENT_TAGS.has(part.tag) && !part.hasMedia)) {
      continue;
    }
    const captions = parts.filter((part) => part.tag === 'figcaption');
    box.isHtmlOnly = captions.length !== 1 || CREDIT.test(textOf(box));
    for (const line of parts.filter((part) => part.ownLength > 0 && !part.hasMedia)) {
      const words = textOf(line);
      line.isDropped ||= seen.has(words);
      seen.add(words);
    }
    position = box.end - 1;
  }
}
