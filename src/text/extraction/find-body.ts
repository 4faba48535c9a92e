import { type Box, contains, isHeading, proseIn } from './boxes.js';
import { isSuspect, trustIn } from './roles.js';

// The share of its score that an element passes up. Less than all, so that the tightest fit wins.
const PARENT_SHARE = 0.5;
// Short lines count a little, for poems, recipes and lists.
const SHORT_LINE_SHARE = 0.2;
const NAMED_BODY_BONUS = 1.5;
const ABOVE_HEADLINE_SHARE = 0.3;
// So much prose between the headline and an element halves the element's score.
const HALVING_DISTANCE = 1500;
// A block with more text of its own is several paragraphs parted by line breaks.
const MAX_PARAGRAPH = 600;
// The body widens only for this much more prose, as a share of what it has.
const MIN_GAIN = 0.3;
const MIN_ARTICLE_PROSE = 200;
const MIN_WHOLE_PROSE = 1000;
const PARTS_OF_TEXT = new Set(['ul', 'ol', 'dl', 'table', 'tbody', 'tr', 'blockquote']);

/** A number for each box. */
class Tally {
  private readonly values: Float64Array;

  constructor(boxes: Box[]) {
    this.values = new Float64Array(boxes.length);
  }

  of(box: Box): number {
    return this.values[box.start] ?? 0;
  }

  add(box: Box | undefined, amount: number): void {
    if (box) this.values[box.start] = this.of(box) + amount;
  }
}

/** For each box, the sum of `measure` over it and the descendants that are reached through `counts`. */
function sumUp(boxes: Box[], measure: (box: Box) => number, counts: (box: Box) => boolean): Tally {
  const sums = new Tally(boxes);
  for (const box of boxes.toReversed()) {
    sums.add(box, measure(box));
    if (counts(box)) sums.add(box.parent, sums.of(box));
  }
  return sums;
}

/**
 * Whatever it is called, an element with the headline and running text is the article or lies around it.
 * If that is an `article`, those beside it are other stories.
 */
function correctRoles(boxes: Box[], headline: Box | undefined): void {
  const prose = sumUp(boxes, proseIn, (box) => box.role !== 'rival');
  let own: Box | undefined;
  for (let box = headline; box; box = box.parent) {
    if (isSuspect(box.role) && prose.of(box) > MIN_ARTICLE_PROSE) box.role = 'plain';
    if (box.tag === 'article') own ??= box;
  }
  if (!own || prose.of(own) === 0) return;
  for (const box of boxes) {
    const isBeside = box.tag === 'article' && !contains(own, box) && !contains(box, own);
    if (isBeside && box.role === 'plain') box.role = 'furniture';
  }
}

/** Whether the box is only a wrapper, or a piece of running text: neither is a step away from the article. */
function isTransparent(box: Box): boolean {
  if (box.length === box.parent?.length || box.block !== box || PARTS_OF_TEXT.has(box.tag)) return true;
  return box.children.some((child) => child.ownLength === box.length);
}

/** The element with the most running text close beneath it. */
function findCore(boxes: Box[], headline: Box | undefined): Box {
  const trust = new Tally(boxes);
  const distance = new Tally(boxes);
  let proseSoFar = 0;
  for (const box of boxes) {
    trust.add(box, Math.min(box.parent ? trust.of(box.parent) : 1, trustIn(box.role)));
    distance.add(box, proseSoFar);
    if (headline && box.start > headline.start) proseSoFar += proseIn(box) * trust.of(box);
  }

  const beneath = new Tally(boxes);
  let core = boxes[0] as Box;
  let bestScore = 0;
  for (const box of boxes.toReversed()) {
    if (box.length === 0) continue;
    const own = (proseIn(box) || (box.ownLength - box.ownLinkLength) * SHORT_LINE_SHARE) * trust.of(box);
    let score = (beneath.of(box) + own) * (1 - box.linkLength / box.length);
    if (box.role === 'body') score *= NAMED_BODY_BONUS;
    if (headline && box.end <= headline.start) score *= ABOVE_HEADLINE_SHARE;
    score /= 1 + distance.of(box) / HALVING_DISTANCE;
    if (score > bestScore && mayBeCore(box)) [core, bestScore] = [box, score];
    beneath.add(box.parent, own * (box.tag === 'p' || own < MAX_PARAGRAPH ? 1 : PARENT_SHARE));
    beneath.add(box.parent, beneath.of(box) * (isTransparent(box) ? 1 : PARENT_SHARE));
  }
  return core;
}

/** A paragraph, list, table or listing is part of a text, however much of the text it is. */
function mayBeCore(box: Box): boolean {
  return (
    box.tag !== 'p' && box.tag !== 'li' && !box.isInCode && !PARTS_OF_TEXT.has(box.tag) && !isHeading(box)
  );
}

/** Articles are often cut into parts by pictures and advertisements, so the body grows while it gains mostly prose. */
function widen(boxes: Box[], core: Box, headline: Box | undefined): Box {
  const counts = (box: Box): boolean => !isSuspect(box.role) || contains(box, core);
  const prose = sumUp(boxes, proseIn, counts);
  const clutter = sumUp(boxes, (box) => (proseIn(box) ? 0 : box.ownLength), counts);
  const named = boxes.filter((box) => box.role === 'body' && prose.of(box) > 0);
  // The page says that this is the body, and says so of no other part.
  const isNamedWhole = (box: Box): boolean =>
    box.role === 'body' &&
    prose.of(box) > MIN_WHOLE_PROSE &&
    named.every((other) => contains(box, other) || contains(other, box));
  let body = core;
  for (let outer: Box | undefined = core; outer; outer = outer.parent) {
    const gain = prose.of(outer) - prose.of(body) - (clutter.of(outer) - clutter.of(body));
    if (gain > prose.of(body) * MIN_GAIN) body = outer;
    if (outer.tag === 'article' && contains(outer, headline)) break;
    if (isNamedWhole(outer)) break;
  }
  return body;
}

/** The `body` holds the whole article; its `core`, which may be the same element, holds the densest part. */
export function findBody(boxes: Box[], headline: Box | undefined): { core: Box; body: Box } {
  correctRoles(boxes, headline);
  const core = findCore(boxes, headline);
  return { core, body: widen(boxes, core, headline) };
}
