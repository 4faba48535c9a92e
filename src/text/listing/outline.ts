import type { PageElement } from '../extraction/tree.js';
import { toSingleLine } from '../html/characters.js';
import { addBoxes, attributeOf, HEADING, type Box, type Line, type Link, type Outline } from './boxes.js';
import { introducesRelated, zoneOf } from './zones.js';

const INLINE = /^(?:|a|b|i|u|em|strong|span|font|small|big|sub|sup|abbr|cite|code|mark|q|time|img|wbr|bdi)$/;
const HEADLINE_CLASS = /headline|(?:^|[\s_-])title(?:$|\s)/i;

function isHeading(box: Box): boolean {
  if (HEADING.test(box.tag)) return true;
  const isSmall = box.end - box.start <= 8;
  return isSmall && HEADLINE_CLASS.test(attributeOf(box, 'class') ?? '');
}

function endOfBoxAround(first: Box, last: Box): number {
  let box = first;
  while (box.parent && box.end <= last.start) box = box.parent;
  // Links on the label's own line may go on in the lines after it.
  return (box.tag === 'p' || INLINE.test(box.tag) ? (box.parent ?? box) : box).end;
}

/** "See also" is often a bare label, with its links after it and no element around both. */
function markRelatedLinks(lines: Line[]): void {
  let label: Box | undefined;
  /** Where the element that holds both the label and its first link ends. */
  let end: number | undefined;
  for (const line of lines) {
    const hasWords = /\p{L}/u.test(line.prose);
    if (hasWords || (line.box.heading && line.links.length === 0)) {
      label = introducesRelated(line.prose) ? line.box : undefined;
      end = undefined;
    }
    if (!label) continue;
    for (const link of line.links) {
      end ??= endOfBoxAround(label, link.box);
      if (link.box.start >= end) break;
      if (link.box.zone !== 'menu' && !link.headingText) link.box.zone = 'related';
    }
  }
}

/** `resolve` gives the address behind an `href`, or null for a link that is of no interest. */
export function outlineOf([root]: PageElement[], resolve: (href: string) => string | null): Outline {
  const boxes: Box[] = [];
  if (root) addBoxes(boxes, root);
  const lines: Line[] = [];
  const links: Link[] = [];
  const blockEnds = new Set<number>();
  let line: Line | undefined;
  let proseSoFar = 0;

  for (const box of boxes) {
    const { parent, node } = box;
    box.zone = zoneOf(box, boxes.length);
    box.heading = parent?.heading ?? (isHeading(box) ? box : undefined);
    box.link = parent?.link;
    box.proseBefore = proseSoFar;
    if (!INLINE.test(box.tag)) blockEnds.add(box.start).add(box.end);
    if (blockEnds.has(box.start)) line = undefined;

    const href = box.tag === 'a' && attributeOf(box, 'href');
    if (href) {
      const url = resolve(href) ?? '';
      box.link = { box, url, text: '', headingText: '', laterLines: [], opensLine: false };
      if (url) links.push(box.link);
    }
    if (!('value' in node)) continue;
    const { link } = box;
    const isBlank = node.value.trim() === '';
    if (!line && isBlank) continue;
    const text = line ? node.value : ` ${node.value}`;
    if (!line) lines.push((line = { box, text: '', prose: '', links: [] }));
    if (link && !link.line && !isBlank) {
      Object.assign(link, { line, opensLine: line.text.length < 20 });
      line.links.push(link);
    }
    if (link && line.box === box && link.line !== line) link.laterLines.push(line);
    line.text += text;
    if (link) {
      link.text += text;
      if (box.heading) link.headingText += text;
    } else {
      line.prose += text;
      proseSoFar += node.value.trim().length;
    }
  }

  for (const box of boxes) box.prose = (boxes[box.end]?.proseBefore ?? proseSoFar) - box.proseBefore;
  for (const each of lines) {
    each.text = toSingleLine(each.text);
    each.prose = toSingleLine(each.prose);
  }
  for (const link of links) {
    link.text = toSingleLine(link.text);
    link.headingText = toSingleLine(link.headingText);
  }
  markRelatedLinks(lines);
  return { boxes, lines, links };
}
