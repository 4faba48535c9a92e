import type { DefaultTreeAdapterTypes as Tree } from 'parse5';
import { toSingleLine } from '../html/characters.js';

export type PageNode = Tree.Node;
export type PageElement = Tree.Element;

/** All the elements below `root`, in document order. The parser bounds the depth, so walks can recurse. */
export function elementsIn(root: Tree.ParentNode, found: PageElement[] = []): PageElement[] {
  for (const child of root.childNodes) {
    if (!('tagName' in child)) continue;
    found.push(child);
    elementsIn(child, found);
  }
  return found;
}

export function parentOf(element: PageElement): PageElement | undefined {
  return element.parentNode && 'tagName' in element.parentNode ? element.parentNode : undefined;
}

export function attributeIn(element: PageElement | undefined, name: string): string | undefined {
  return element?.attrs.find((attribute) => attribute.name === name)?.value.trim() || undefined;
}

export function hasClass(element: PageElement, name: string): boolean {
  return attributeIn(element, 'class')?.split(/\s+/).includes(name) ?? false;
}

/** The text as it stands in the page, white space included. */
export function rawTextIn(node: PageNode): string {
  if ('value' in node) return node.value;
  if (node.nodeName === 'br') return ' ';
  return 'childNodes' in node ? node.childNodes.map(rawTextIn).join('') : '';
}

export function textIn(element: PageElement | undefined): string | undefined {
  return (element && toSingleLine(rawTextIn(element))) || undefined;
}
