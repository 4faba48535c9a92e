import { toSingleLine } from '../html/characters.js';
import { textOf, type Box } from './boxes.js';
import { attributeIn } from './tree.js';

const AUTHOR_NAME = /byline|author|autor|auteur|avtor|writer/i;
const DATE_NAME = /date|time|publish|posted|datum|fecha|meta|byline/i;
const BY =
  /^(?:(?:(?:written|posted|story) )?by|von|par|por|authors?|autor(?:in)?|автор(?:ка|и)?|текст|लेखक|द्वारा|作者|記者)(?:\s*[:：]\s*|\s+)/iu;
// Only with a colon are these sure to be labels where no class name says so.
const LABELLED = /^(?:By \p{Lu}|(?:Автор(?:ка|и)?|Текст|Author|Autor(?:in)?|लेखक|作者|記者)\s*[:：])/u;
const AFTER_NAME = /\s[|·•–—-]\s|\s(?:on|am)\b|(?:^|\s)(?:updated|published|posted)\b|,? ?\d|\s@/i;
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

const isNamedAuthor = (box: Box): boolean => box.length > 0 && AUTHOR_NAME.test(namesOf(box));

/** The links and marked names in a byline, which leave out its labels, roles and dates. */
function listNames(byline: Box): Box[] {
  const inner = byline.children
    .filter((child) => child.length > 0 && child.tag !== 'time')
    .flatMap(listNames);
  if (inner.length > 0) return inner;
  const isProfileLink = byline.tag === 'a' && AUTHOR_NAME.test(attributeIn(byline.element, 'href') ?? '');
  return isProfileLink || isNamedAuthor(byline) ? [byline] : [];
}

const isName = (text: string): boolean => text.length > 1 && !/[:：]$/.test(text) && !BY.test(`${text} `);

export function findAuthors(nearby: Box[]): string[] {
  for (const box of nearby) {
    const isLabelled = box.ownLength > 0 && LABELLED.test(textOf(box));
    if (!isLabelled && !isNamedAuthor(box)) continue;
    const read = (part: Box): string => cleanByline(textOf(part));
    const names = listNames(box).map(read).filter(isName);
    if (names.length > 0) return names;
    if (isName(read(box))) return [read(box)];
  }
  return [];
}

/** What may be the date of publication, as written, the likeliest first. */
export function findDates(nearby: Box[]): string[] {
  const stamps = nearby.filter((box) => box.tag === 'time');
  const lines = nearby.filter(
    (box) => box.length > 0 && box.length < 60 && (box.ownLength > 0 || DATE_NAME.test(namesOf(box))),
  );
  const named = lines.filter((box) => DATE_NAME.test(namesOf(box)));
  return [...stamps, ...named, ...lines.slice(0, 5)]
    .map((box) => attributeIn(box.element, 'datetime') ?? textOf(box))
    .filter((text) => /\p{Nd}{4}/u.test(text));
}
