// A page as flat lists of boxes, lines and links, which is all that finding teasers needs.
import { attributeIn, type PageElement, type PageNode } from '../extraction/tree.js';

/** The part of a page that something stands in. */
export type Zone = 'content' | 'menu' | 'aside' | 'related';

/** An element or a piece of text. */
export interface Box {
  node: PageNode;
  /** Empty for text. */
  tag: string;
  parent?: Box;
  zone: Zone;
  /** Its place in document order, and the place after its last descendant. */
  start: number;
  end: number;
  /** Characters outside links: before it in the page, and inside it. */
  proseBefore: number;
  prose: number;
  /** The heading that it is, or is inside. */
  heading?: Box;
  /** Whether it is or holds an `h1`, `main` or `article`. */
  holdsMain: boolean;
  link?: Link;
}

/** Text between two line breaks. */
export interface Line {
  /** Its first piece of text. */
  box: Box;
  text: string;
  /** The text outside links. */
  prose: string;
  links: Link[];
}

export interface Link {
  box: Box;
  url: string;
  text: string;
  /** The part of the text that is in a heading. */
  headingText: string;
  /** Its first line. */
  line?: Line;
  /** For a link around a whole teaser: the lines after the first. */
  laterLines: Line[];
  opensLine: boolean;
}

export interface Outline {
  boxes: Box[];
  lines: Line[];
  links: Link[];
}

const UNSEEN = /^(?:head|script|style|template|noscript|svg|select|button|textarea|iframe|dialog)$/;
export const HEADING = /^h[1-6]$/;

export function attributeOf(box: Box, name: string): string | undefined {
  return box.tag ? attributeIn(box.node as PageElement, name) : undefined;
}

/** Adds the node and all that is seen inside it to `boxes`. */
export function addBoxes(boxes: Box[], node: PageNode, parent?: Box): void {
  const tag = 'tagName' in node ? node.tagName : '';
  if (tag ? UNSEEN.test(tag) : node.nodeName !== '#text') return;
  const start = boxes.length;
  const holdsMain = tag === 'h1' || tag === 'main' || tag === 'article';
  const box: Box = { node, tag, parent, zone: 'content', holdsMain, start, end: 0, proseBefore: 0, prose: 0 };
  boxes.push(box);
  for (const child of 'childNodes' in node ? node.childNodes : []) addBoxes(boxes, child, box);
  box.end = boxes.length;
  if (parent) parent.holdsMain ||= box.holdsMain;
}
