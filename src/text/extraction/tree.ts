import type { DefaultTreeAdapterTypes as Tree } from 'parse5';
import { toSingleLine } from '../html/characters.js';

export type PageNode = Tree.Node;
export type PageElement = Tree.Element;

/** Everything below `root`, in document order. */
function listNodes(root: Tree.ParentNode): PageNode[] {
  const nodes: PageNode[] = [];
  const pending: PageNode[] = root.childNodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    if (!('childNodes' in node)) continue;
    for (let position = node.childNodes.length - 1; position >= 0; position -= 1) {
      pending.push(node.childNodes[position] as PageNode);
    }
  }
  return nodes;
}

export function elementsIn(root: Tree.ParentNode): PageElement[] {
  return listNodes(root).filter((node) => 'tagName' in node);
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
export function rawTextIn(root: PageNode): string {
  let text = '';
  for (const node of 'childNodes' in root ? listNodes(root) : [root]) {
    if ('value' in node) text += node.value;
    else if (node.nodeName === 'br') text += ' ';
  }
  return text;
}

export function textIn(element: PageElement | undefined): string | undefined {
  return (element && toSingleLine(rawTextIn(element))) || undefined;
}
