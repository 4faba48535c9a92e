import { compile, type Options } from 'css-select';
import { z } from 'zod';
import { type PageElement, type PageNode, rawTextIn } from '../../text/extraction/tree.js';

const MAX_SELECTOR_LENGTH = 500;

const childrenOf = (node: PageNode | null): PageNode[] =>
  node && 'childNodes' in node ? node.childNodes : [];

const adapter: Options<PageNode, PageElement>['adapter'] = {
  isTag: (node) => 'tagName' in node,
  getName: (element) => element.tagName,
  getAttributeValue: (element, name) => element.attrs.find((attribute) => attribute.name === name)?.value,
  hasAttrib: (element, name) => element.attrs.some((attribute) => attribute.name === name),
  getParent: (element) => element.parentNode,
  getChildren: childrenOf,
  getSiblings: (node) => ('parentNode' in node ? childrenOf(node.parentNode) : [node]),
  getText: rawTextIn,
  // Only css-select's own searches call this; compiled selectors do not.
  removeSubsets: (nodes) => nodes,
};

/** A test for the elements of one page; it remembers what it has seen. Throws if the selector is malformed. */
export function compileSelector(selector: string): (element: PageElement) => boolean {
  return compile<PageNode, PageElement>(selector, { adapter });
}

/** Those of `elements` that match, in the same order. */
export function selectAll(elements: PageElement[], selector: string): PageElement[] {
  const matches = compileSelector(selector);
  return elements.filter((element) => matches(element));
}

export const cssSelectorSchema = z
  .string()
  .trim()
  .min(1)
  .max(MAX_SELECTOR_LENGTH)
  .superRefine((selector, context) => {
    try {
      compileSelector(selector);
    } catch (error) {
      context.addIssue({ code: 'custom', message: `Not a CSS selector: ${(error as Error).message}` });
    }
  });
