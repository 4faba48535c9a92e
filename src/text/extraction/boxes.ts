import { findElementRule } from '../html/elements.js';
import { findRole, type Role } from './roles.js';
import { attributeIn, textIn, type PageElement } from './tree.js';

/** An element with its measurements. Lengths leave out white space, so they compare across scripts. */
export interface Box {
  element: PageElement;
  tag: string;
  parent: Box | undefined;
  children: Box[];
  /** The children, with the text between them. */
  content: (Box | string)[];
  /** Its place in document order. Its descendants are the boxes after it, up to and excluding `end`. */
  start: number;
  end: number;
  role: Role;
  /** The nearest box, itself included, that is not inline. */
  block: Box;
  isInLink: boolean;
  /** In `pre` or `code`, where highlighters use names such as `comment`. */
  isInCode: boolean;
  length: number;
  linkLength: number;
  /** Of the text that a block holds itself or in inline elements. */
  ownLength: number;
  ownLinkLength: number;
  hasMedia: boolean;
  isDropped: boolean;
  /** Shown with the article, but no part of its plain text. */
  isHtmlOnly: boolean;
}

const MEDIA = new Set(['img', 'amp-img', 'video', 'audio', 'iframe']);
// A Chinese, Japanese or Korean character says about as much as three letters.
const DENSE_WEIGHT = 3;

function lengthOf(text: string): number {
  let length = 0;
  for (let position = 0; position < text.length; position += 1) {
    const code = text.charCodeAt(position);
    if (code > 0x3000 && code < 0xd800) length += DENSE_WEIGHT;
    else if (code > 0x20 && code !== 0xa0) length += 1;
  }
  return length;
}

function isBlock(tag: string): boolean {
  const spacing = findElementRule(tag)?.spacing;
  return spacing ? spacing !== 'inline' && tag !== 'br' : tag === 'body' || tag.includes('-');
}

function makeBox(element: PageElement, parent: Box | undefined, start: number, role: Role): Box {
  const tag = element.tagName;
  const box: Box = {
    element,
    tag,
    parent,
    children: [],
    content: [],
    start,
    end: start + 1,
    role: parent?.isInCode ? 'plain' : role,
    block: parent?.block as Box,
    isInLink: parent?.isInLink || (tag === 'a' && attributeIn(element, 'href') !== undefined),
    isInCode: parent?.isInCode || tag === 'pre' || tag === 'code',
    length: 0,
    linkLength: 0,
    ownLength: 0,
    ownLinkLength: 0,
    hasMedia: MEDIA.has(tag),
    isDropped: false,
    isHtmlOnly: false,
  };
  if (!parent || isBlock(tag)) box.block = box;
  parent?.children.push(box);
  parent?.content.push(box);
  return box;
}

function addText(box: Box, text: string): void {
  const length = lengthOf(text);
  // An address that is written out is there to be read; menus never do that.
  const linkLength = box.isInLink && !/^\s*(?:https?:\/\/|www\.)/.test(text) ? length : 0;
  box.content.push(text);
  box.length += length;
  box.linkLength += linkLength;
  box.block.ownLength += length;
  box.block.ownLinkLength += linkLength;
}

/** The boxes of a page in document order, without controls and `removed` elements. */
export function measureBoxes(root: PageElement, removed: Set<PageElement>): Box[] {
  const boxes: Box[] = [];
  const knownNames = new Map<string, Role>();
  function measure(element: PageElement, parent?: Box): void {
    const role = parent && element.tagName !== 'body' ? findRole(element, knownNames) : 'plain';
    if (role === 'control' || (parent && removed.has(element))) return;
    const box = makeBox(element, parent, boxes.length, role);
    boxes.push(box);
    for (const child of box.tag === 'iframe' ? [] : element.childNodes) {
      if ('tagName' in child) measure(child, box);
      else if ('value' in child) addText(box, child.value);
    }
    box.end = boxes.length;
    if (!parent) return;
    parent.length += box.length;
    parent.linkLength += box.linkLength;
    parent.hasMedia ||= box.hasMedia;
  }
  measure(root);
  return boxes;
}

export function textOf(box: Box): string {
  return textIn(box.element) ?? '';
}

export function contains(outer: Box, inner: Box | undefined): boolean {
  return inner !== undefined && inner.start >= outer.start && inner.start < outer.end;
}

/** Elements of one kind come from the same line of a template. */
export function kindOf(box: Box): string {
  return `${box.tag} ${attributeIn(box.element, 'class')?.split(' ', 1)[0]}`;
}

export function isHeading(box: Box): boolean {
  return box.tag.length === 2 && /^h\d/.test(box.tag);
}

// Shorter than this, a block may as well be a label, a date or a menu entry.
const MIN_PARAGRAPH = 50;

/** How much running text a block holds itself. */
export function proseIn(box: Box): number {
  const unlinked = box.ownLength - box.ownLinkLength;
  if (unlinked < box.ownLinkLength || isHeading(box)) return 0;
  return box.ownLength >= MIN_PARAGRAPH ? unlinked : 0;
}
