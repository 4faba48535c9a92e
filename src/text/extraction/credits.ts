import { toSingleLine } from '../html/characters.js';
import type { Box } from './boxes.js';
import { attributeIn, textIn } from './tree.js';

const AUTHOR_NAME = /byline|author|autor|auteur|avtor|writer/i;
const DATE_NAME = /date|time|publish|posted|datum|fecha|meta|byline/i;
const BY =
  /^(?:(?:(?:written|posted|story) )?by|von|par|por|автор(?:ка|и)?|लेखक|द्वारा|作者|記者)(?:\s*[:：]\s*|\s+)/iu;
// Only with a colon are these sure to be labels where no class name says so.
const LABELLED = /^(?:By \p{Lu}|(?:Автор(?:ка|и)?|Текст|Author|Autor(?:in)?|लेखक|作者|記者)\s*[:：])/u;
const AFTER_NAME = /\s[|·•–—-]\s|\s(?:on|am|updated|published)\b|,? ?\d|\s@/i;
const MAX_LINE_LENGTH = 100;
const MAX_NEARBY = 300;

/** The short elements around the headline, nearest first: those after it, then a few before it. */
export function listNearby(boxes: Box[], headline: Box | undefined, body: Box): Box[] {
  const from = headline?.end ?? body.start;
  const after = boxes.slice(from, Math.min(body.end + 20, from + MAX_NEARBY));
  const before = boxes.slice(Math.max(0, from - 15), from).reverse();
  const isInRival = (box: Box | undefined): boolean => {
    while (box && box.role !== 'rival') box = box.parent;
    return box !== undefined && box.start > from;
  };
  return [...after, ...before].filter(
    (box) => box !== headline && box.length <= MAX_LINE_LENGTH && !isInRival(box),
  );
}

const namesOf = ({ element }: Box): string =>
  `${attributeIn(element, 'class')} ${attributeIn(element, 'rel')}`;

export function withoutBy(written: string): string {
  return toSingleLine(written).replace(BY, '');
}

/** A name without the "By" before it and the date after it. */
export function cleanByline(written: string): string {
  return withoutBy(written).split(AFTER_NAME, 1)[0]?.trim() ?? '';
}

export function findByline(nearby: Box[]): string | undefined {
  const isNamed = (box: Box): boolean => box.length > 0 && AUTHOR_NAME.test(namesOf(box));
  for (const box of nearby) {
    const text = box.length > 0 ? (textIn(box.element) ?? '') : '';
    if (!isNamed(box) && !(box.ownLength > 0 && LABELLED.test(text))) continue;
    const parts = box.children.filter(isNamed).map((part) => cleanByline(textIn(part.element) ?? ''));
    const byline = [...new Set(parts)].filter((part) => part.length > 2).join(', ') || cleanByline(text);
    if (byline.length > 1 && !BY.test(`${byline} `)) return byline;
  }
  return undefined;
}

/** What may be the date of publication, as written, the likeliest first. */
export function findDates(nearby: Box[]): string[] {
  const stamps = nearby.filter((box) => box.tag === 'time');
  const lines = nearby.filter(
    (box) => box.length > 0 && box.length < 60 && (box.ownLength > 0 || DATE_NAME.test(namesOf(box))),
  );
  const named = lines.filter((box) => DATE_NAME.test(namesOf(box)));
  return [...stamps, ...named, ...lines.slice(0, 5)]
    .map(({ element }) => attributeIn(element, 'datetime') ?? textIn(element) ?? '')
    .filter((text) => /\p{Nd}{4}/u.test(text));
}
