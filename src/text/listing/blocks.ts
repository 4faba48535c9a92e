// Nichols's article extraction unit (1997): split a page at its separators and keep the blocks that match.
import { serializeOuter } from 'parse5';
import type { PageElement } from '../extraction/tree.js';
import { toSingleLine } from '../html/characters.js';
import { attributeOf, HEADING, type Box, type Outline } from './boxes.js';
import { outlineOf } from './outline.js';

export interface Block {
  /** Empty when it has no heading. */
  title: string;
  /** The `id` that a link to it can name. */
  anchor?: string;
  html: string;
  /** With its heading. */
  text: string;
  links: string[];
}

interface Run {
  heading?: Box;
  parts: Box[];
}

const SEPARATOR = /^(?:h[1-6]|hr|table|article|section)$/;
const TABLE_PART = /^(?:table|tbody|thead|tfoot|tr|td|th)$/;
/** A cell with this much text holds a story, and its table is there for layout. */
const STORY_CELL = 80;

/** The boxes that hold a separator or side matter, and so cannot be taken whole. */
function findDivided(boxes: Box[]): Set<Box> {
  const divided = new Set<Box>();
  for (const box of boxes.toReversed()) {
    if (box.tag === 'td' && box.prose >= STORY_CELL) divided.add(box);
    const divides = divided.has(box) || SEPARATOR.test(box.tag) || isSideMatter(box);
    if (divides && box.parent) divided.add(box.parent);
  }
  return divided;
}

function isSideMatter(box: Box): boolean {
  return box.zone === 'menu' || box.zone === 'aside';
}

function splitAtSeparators({ boxes }: Outline): Run[] {
  const divided = findDivided(boxes);
  let run: Run = { parts: [] };
  const runs = [run];
  const breaks = new Set<number>();
  let hasBody = false;
  function startRun(heading?: Box): void {
    runs.push((run = { heading, parts: [] }));
    hasBody = false;
  }

  for (let box = boxes[0]; box;) {
    const isOpened = (divided.has(box) || box.tag === 'html' || box.tag === 'body') && !HEADING.test(box.tag);
    const isLayout = isOpened && TABLE_PART.test(box.tag);
    if (SEPARATOR.test(box.tag) || isLayout) breaks.add(box.start);
    if ((SEPARATOR.test(box.tag) && !HEADING.test(box.tag)) || isLayout) breaks.add(box.end);
    // A heading keeps the table or section that follows it.
    if (breaks.has(box.start) && hasBody) startRun();

    const isTaken = !isOpened && !isSideMatter(box) && box.tag !== 'hr';
    if (isTaken && HEADING.test(box.tag)) startRun(box);
    else if (isTaken) {
      run.parts.push(box);
      hasBody ||= box.prose > 0 || box.end - box.start > 1;
    }
    box = boxes[isOpened && !isSideMatter(box) ? box.start + 1 : box.end];
  }
  return runs;
}

/** `resolve` gives the address behind an `href`, or null for a link that is of no interest. */
export function splitIntoBlocks(elements: PageElement[], resolve: (href: string) => string | null): Block[] {
  const outline = outlineOf(elements, resolve);
  const inside = (box: Box): Box[] => outline.boxes.slice(box.start, box.end);
  const lineStarts = new Set(outline.lines.map((line) => line.box));
  const textOf = (boxes: Box[]): string =>
    toSingleLine(
      boxes
        .map((box) => ('value' in box.node ? (lineStarts.has(box) ? ' ' : '') + box.node.value : ''))
        .join(''),
    );

  return splitAtSeparators(outline).flatMap(({ heading, parts }) => {
    const head = heading ? inside(heading) : [];
    const body = parts.flatMap(inside);
    const all = [...head, ...body];
    // A bare heading or a row of links is not a story.
    if (!/\p{L}/u.test(textOf(body.filter((box) => !box.link)))) return [];
    return {
      title: textOf(head),
      anchor: head.map((box) => attributeOf(box, 'id') ?? attributeOf(box, 'name')).find(Boolean),
      html: parts.map((part) => serializeOuter(part.node)).join(''),
      text: textOf(all),
      links: all.flatMap((box) => (box.tag === 'a' && box.link?.url) || []),
    };
  });
}

/** The runs of neighbouring blocks that match. */
export function joinMatches(blocks: Block[], matches: (text: string) => boolean): Block[][] {
  const runs: Block[][] = [[]];
  for (const block of blocks) {
    if (matches(block.text)) runs.at(-1)?.push(block);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}
