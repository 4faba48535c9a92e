// The first-level parser of Kumar's news agent (2003), going by a page's shape instead of one site's class names.
import { attributeOf, HEADING, type Box, type Line, type Link, type Outline } from './boxes.js';

export interface TitledLink {
  title: string;
  url: string;
}

/** How a front or section page announces a story. */
export interface Teaser {
  headline: string;
  url: string;
  brief: string | null;
  imageUrl: string | null;
  /** Its "see also" links. */
  related: TitledLink[];
}

/** A teaser, and the boxes from `start` up to `end` that it takes. */
export interface Card {
  teaser: Teaser;
  link: Link;
  start: number;
  end: number;
}

const MAX_HEADLINE = 300;
const MAX_BRIEF = 600;
const MIN_BRIEF = 20;
const MAX_RELATED = 6;
/** A kicker, a date and a caption may stand above a headline; more text than that belongs to something else. */
const MAX_PROSE_ABOVE = 250;
const MAX_PLAIN_CARD_PROSE = 500;
const IMAGE_ATTRIBUTES = ['data-src', 'data-lazy-src', 'data-original', 'src', 'data-srcset', 'srcset'];

function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

/** Sections and buttons are named in a word or three; a headline is a sentence. */
export function readsAsHeadline(text: string): boolean {
  // A post's date and time often link to it.
  if (text.length < 40 && /\d{4}/.test(text) && /\d:\d\d/.test(text)) return false;
  const words = text.split(' ', 12).filter((word) => /\p{L}/u.test(word)).length;
  return (
    words >= 4 || (words === 3 && text.length >= 25) || /[\p{sc=Han}\p{sc=Hira}\p{sc=Thai}]{7}/u.test(text)
  );
}

/** Whether a link stands by itself or leads its line, as against being a phrase in a sentence. */
export function standsOut({ line, text, opensLine }: Link): boolean {
  if (!line) return false;
  return line.prose.length <= Math.max(text.length / 2, 20) || (opensLine && line.prose.length <= 300);
}

export function titledLink({ headingText, text, url, line, laterLines }: Link): TitledLink {
  const lines = line && laterLines.length > 0 ? [line, ...laterLines].map((each) => each.text) : [];
  return { title: clip(headingText || (lines.find(readsAsHeadline) ?? text), MAX_HEADLINE), url };
}

/** For each box, the one address that the links inside it lead to; null when they lead to several. */
function soleTargets(links: Link[]): Map<Box, string | null> {
  const targets = new Map<Box, string | null>();
  for (const { box: start, url } of links) {
    for (let box: Box | undefined = start; box; box = box.parent) {
      const known = targets.get(box);
      if (known === url || known === null) break;
      targets.set(box, known === undefined ? url : null);
    }
  }
  return targets;
}

/** Gives the number of marked boxes in a range, in constant time. */
function counterOf(boxes: Box[], isMarked: (box: Box) => boolean): (start: number, end: number) => number {
  const before = new Uint32Array(boxes.length + 1);
  for (const box of boxes) before[box.start + 1] = (before[box.start] ?? 0) + Number(isMarked(box));
  return (start, end) => (before[end] ?? 0) - (before[start] ?? 0);
}

/** Beside a headline, a shorter link in the same heading is its section, its source or its comments. */
function withoutSideLinks(links: Link[]): Link[] {
  const wordsIn = ({ text }: Link): number => text.split(' ', 12).length;
  const most = new Map<Box | undefined, number>();
  for (const link of links) {
    most.set(link.box.heading, Math.max(most.get(link.box.heading) ?? 0, wordsIn(link)));
  }
  return links.filter(
    (link) => !link.box.heading || readsAsHeadline(link.text) || wordsIn(link) === most.get(link.box.heading),
  );
}

/** Grows each headline into the largest piece of the page that announces no other story. */
function findCards({ boxes, links }: Outline): Card[] {
  const usable = links.filter((link) => link.box.zone !== 'menu' && /\p{L}/u.test(link.text));
  const headed = withoutSideLinks(
    usable.filter((link) => link.headingText && link.box.zone !== 'related' && standsOut(link)),
  );
  const headedSet = new Set(headed);
  const plain = usable.filter(
    (link) => !headedSet.has(link) && readsAsHeadline(link.text) && standsOut(link),
  );
  const plainBoxes = new Set(plain.map((link) => link.box));
  const countPlain = counterOf(boxes, (box) => plainBoxes.has(box));
  const countHeadings = counterOf(boxes, (box) => HEADING.test(box.tag) || box.tag === 'hr');
  const countTitles = counterOf(boxes, (box) => box.tag === 'h1' || box.tag === 'main');
  const ofHeaded = soleTargets(headed);
  const ofAll = soleTargets([...headed, ...plain]);
  const taken = new Uint8Array(boxes.length);
  const cards: Card[] = [];

  function fits(box: Box, link: Link): boolean {
    if (box.tag === 'body') return false;
    const ownTitles = link.box.heading?.tag === 'h1' || countTitles(link.box.start, link.box.end) > 0 ? 1 : 0;
    if (countTitles(box.start, box.end) > ownTitles) return false;
    if (link.box.proseBefore - box.proseBefore > MAX_PROSE_ABOVE) return false;
    if (headedSet.has(link)) {
      return ofHeaded.get(box) === link.url && countPlain(box.start, box.end) <= MAX_RELATED;
    }
    return ofAll.get(box) === link.url && box.prose <= MAX_PLAIN_CARD_PROSE;
  }

  /** Where nothing wraps a teaser, its brief and picture simply follow the headline. */
  function endOfSiblings(top: Box, link: Link): number {
    const targets = headedSet.has(link) ? ofHeaded : ofAll;
    if (top.prose >= MIN_BRIEF || (!headedSet.has(link) && top !== link.box)) return top.end;
    let { end } = top;
    for (let box = boxes[end]; box && box.parent === top.parent && box.zone !== 'menu'; box = boxes[end]) {
      const isAnother = targets.has(box) && targets.get(box) !== link.url;
      if (isAnother || countHeadings(box.start, box.end) > 0) break;
      if (countPlain(top.start, box.end) > MAX_RELATED) break;
      end = box.end;
    }
    return end;
  }

  for (const link of [...headed, ...plain]) {
    if (taken[link.box.start]) continue;
    let top = link.box;
    while (top.parent && fits(top.parent, link)) top = top.parent;
    const end = endOfSiblings(top, link);
    taken.fill(1, top.start, end);
    const { title: headline, url } = titledLink(link);
    const teaser = { headline, url, brief: null, imageUrl: null, related: [] };
    cards.push({ teaser, link, start: top.start, end });
  }
  return cards.sort((a, b) => a.start - b.start);
}

function imageIn(box: Box): string | undefined {
  if (box.tag !== 'img' || Number.parseInt(attributeOf(box, 'width') ?? '') < 40) return undefined;
  for (const name of IMAGE_ATTRIBUTES) {
    const value = attributeOf(box, name);
    if (value && !value.startsWith('data:')) return name.endsWith('set') ? value.split(/,?\s/)[0] : value;
  }
  return undefined;
}

function briefIn(line: Line, { link, teaser }: Card): string {
  if (line.box.zone === 'menu' || line.box.heading || line.links.some(({ box }) => box.zone === 'related')) {
    return '';
  }
  if (line === link.line) return line.prose.replace(/^[\s:|·–—-]+/, '');
  // A link around the whole card holds the brief as well.
  if (line.box.link === link) return line.text === teaser.headline ? '' : line.text;
  return line.prose.length * 2 >= line.text.length ? line.text : '';
}

/** The teasers in page order, with image addresses as written, and the card that each box belongs to. */
export function findTeasers(outline: Outline): { cards: Card[]; cardAt: (Card | undefined)[] } {
  const cards = findCards(outline);
  const cardAt = new Array<Card | undefined>(outline.boxes.length).fill(undefined);
  for (const card of cards) cardAt.fill(card, card.start, card.end);
  const byUrl = new Map(cards.toReversed().map((card) => [card.teaser.url, card]));

  for (const box of outline.boxes) {
    // A picture that links to the story is its picture, wherever it stands.
    const card = byUrl.get(box.link?.url ?? '') ?? cardAt[box.start];
    if (card) card.teaser.imageUrl ??= imageIn(box) ?? null;
  }
  for (const line of outline.lines) {
    const card = cardAt[line.box.start];
    if (!card) continue;
    const brief = briefIn(line, card);
    const known = card.teaser.brief ?? '';
    // Dates and bylines come first; once there is a real sentence, it stays.
    const mayBeByline = known.length < 80 || (known.length < 200 && /\d:\d\d/.test(known));
    if (brief.length >= MIN_BRIEF && brief.length > known.length && mayBeByline) {
      card.teaser.brief = clip(brief, MAX_BRIEF);
    }
  }
  for (const link of outline.links) {
    const teaser = cardAt[link.box.start]?.teaser;
    if (!teaser || link.url === teaser.url || link.box.zone === 'menu' || !link.text) continue;
    const isRelated = link.box.zone === 'related' || (readsAsHeadline(link.text) && standsOut(link));
    const isNew = teaser.related.length < MAX_RELATED && !teaser.related.some(({ url }) => url === link.url);
    if (isRelated && isNew) teaser.related.push(titledLink(link));
  }
  return { cards, cardAt };
}
