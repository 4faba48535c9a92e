import { addWeight } from '../math/weights.js';
import { isAppeal, isInterruption } from './boilerplate.js';
import { type Box, contains, isHeading, kindOf, proseIn, textOf } from './boxes.js';
import { isSuspect } from './roles.js';

const SENTENCE_END = /[\p{Sentence_Terminal}…]["'”“’»«)\]]{0,3}$/u;
const CELLS = new Set(['tr', 'td', 'th']);
// Links here are data, or are judged together with their list.
const MAY_BE_LINKED = new Set(['table', 'thead', 'tbody', 'tr', 'td', 'th', 'li', 'dt', 'dd', 'figcaption']);
const MAX_LABEL_LENGTH = 60;
const MAX_TAIL_LENGTH = 600;

/** A block with nothing but its own text. */
const isLine = (box: Box): boolean => box.ownLength > 0 && box.ownLength === box.length;

/** A linked name or a date inside a sentence, whatever its class. */
function isPartOfSentence(box: Box): boolean {
  return (
    box.block !== box && box.length < MAX_LABEL_LENGTH && box.block.ownLength - box.length > MAX_LABEL_LENGTH
  );
}

function isFurniture(box: Box, body: Box): boolean {
  if (!isSuspect(box.role) || box.role === 'caption' || CELLS.has(box.tag)) return false;
  // Without text, it is the fallback for a lazy image.
  if (box.tag === 'noscript') return box.length > 0;
  if (box.role === 'hidden') return box.tag !== 'img';
  if (box.role === 'rival') return true;
  if (box.parent?.tag === 'blockquote' || (CELLS.has(box.block.tag) && box.block.length < MAX_LABEL_LENGTH)) {
    return false;
  }
  // Embedded posts go by the same names as sharing buttons.
  if (isPartOfSentence(box) || box.children.some((child) => child.tag === 'blockquote')) return false;
  return box.length - box.linkLength < body.length / 2;
}

/** Its caption may be mostly a link, to a credit or a source. A teaser's picture is a link as well. */
function isCaptionedFigure({ tag, children }: Box): boolean {
  return (
    tag === 'figure' &&
    children.some((child) => child.tag === 'figcaption') &&
    children.some((child) => child.hasMedia && !child.isInLink && child.linkLength === 0)
  );
}

function isLinkList(box: Box): boolean {
  if (box.block !== box || box.linkLength === 0 || box.isInCode) return false;
  if (isHeading(box) || isCaptionedFigure(box) || MAY_BE_LINKED.has(box.tag)) return false;
  if (box.parent?.tag === 'li' || box.children[0]?.tag === 'table') return false;
  if (!isLine(box)) return box.linkLength > box.length * 0.6;
  return box.linkLength > box.length * 0.75 && !SENTENCE_END.test(textOf(box));
}

/** A heading or a line such as "More:" that only introduces the links after it. */
function announces(line: Box, links: Box): boolean {
  if (line.length > MAX_LABEL_LENGTH || line.hasMedia || contains(line, links)) return false;
  if (links.linkLength <= links.length / 2) return false;
  return (isHeading(line) && links.tag === 'ul') || /[:：]$/.test(textOf(line));
}

/** A name that most of the text goes by is the site's word for text, whatever it means elsewhere. */
function clearMisnamed(core: Box): void {
  const suspects = core.children.filter((child) => child.role === 'furniture' || child.role === 'caption');
  const lengths = new Map<string, number>();
  for (const box of suspects) addWeight(lengths, kindOf(box), box.length - box.linkLength);
  for (const box of suspects) if ((lengths.get(kindOf(box)) ?? 0) > core.length * 0.6) box.role = 'plain';
}

function isLabel(line: Box): boolean {
  if (isHeading(line)) return true;
  return line.tag === 'div' && line.role !== 'caption' && !proseIn(line) && !SENTENCE_END.test(textOf(line));
}

/** Drops labels and appeals from the last few lines. */
function trimEnd(lines: Box[], body: Box, core: Box): void {
  let room = Math.min(MAX_TAIL_LENGTH, body.length * 0.3);
  let isLast = true;
  for (const line of lines.toReversed()) {
    room -= line.ownLength;
    if (room < 0 || contains(line, core)) return;
    if (line.tag === 'figcaption') continue;
    const mayDrop = isLine(line) && !line.hasMedia && !line.isInCode && !CELLS.has(line.tag);
    line.isDropped ||= mayDrop && ((isLast && isLabel(line)) || isAppeal(line));
    isLast &&= line.isDropped;
  }
}

/** Marks what lies inside the body but is no part of the article. */
export function prune(boxes: Box[], body: Box, core: Box, headline: Box | undefined): void {
  clearMisnamed(core);
  const lines: Box[] = [];
  for (let position = body.start + 1; position < body.end; position += 1) {
    const box = boxes[position] as Box;
    const isUnwanted =
      box === headline || isFurniture(box, body) || isLinkList(box) || (isLine(box) && isInterruption(box));
    box.isDropped = isUnwanted && !contains(box, core);
    if (box.isDropped) {
      const previous = lines.at(-1);
      if (previous && isLine(previous) && announces(previous, box)) previous.isDropped = true;
      position = box.end - 1;
    } else if (box.ownLength > 0) lines.push(box);
  }
  if (!lines.some(proseIn)) return;
  // Short lines above the headline name the section or the date.
  for (const line of lines.filter(({ start }) => start < (headline?.start ?? 0))) {
    line.isDropped ||= isLine(line) && !line.hasMedia && !proseIn(line) && contains(body, headline);
  }
  trimEnd(lines, body, core);
}
