import { defaultTreeAdapter, parse, serialize } from 'parse5';
import { attributeIn, elementsIn, type PageElement } from '../../text/extraction/tree.js';
import { resolveWebLink } from '../../text/html/links.js';
import type { WebDocument } from '../connection.js';
import { decodeText } from '../formats/decode-text.js';
import { SourceError } from '../source-error.js';

export { attributeIn, elementsIn, hasClass, type PageElement, textIn } from '../../text/extraction/tree.js';

export interface Page {
  /** Every element, in document order. */
  elements: PageElement[];
  url: string;
  /** What relative links resolve against. */
  baseUrl: string;
}

// Browsers stop at the same depth. parse5's time grows with its square, and its serialiser recurses.
const MAX_DEPTH = 512;
const SNIFFED_BYTES = 8192;
const TELLING_TAG = /<(?:(!doctype\s+html|html|head|body)|(?:\w+:)?(?:rss|feed|rdf|channel|entry))[\s>]/i;

/** The first telling tag decides; without one, the content type or a first tag that only HTML has. */
export function isHtmlPage(document: WebDocument): boolean {
  const start = decodeText({ ...document, bytes: document.bytes.subarray(0, SNIFFED_BYTES) }).trimStart();
  if (start === '' || /^[{[]/.test(start)) return false;
  const tag = TELLING_TAG.exec(start);
  if (tag) return tag[1] !== undefined;
  return (
    /html/i.test(document.contentType ?? '') ||
    /^<(?:meta|title|link|script|div|p|h1|article|main)\b/i.test(start)
  );
}

export function readPage(document: WebDocument): Page {
  let depth = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      depth += 1;
      if (depth > MAX_DEPTH) {
        throw new SourceError('UNREADABLE', `The page nests more than ${MAX_DEPTH} elements deep.`);
      }
    },
    onItemPop() {
      depth -= 1;
    },
  };
  const elements = elementsIn(parse(decodeText(document), { treeAdapter }));
  const base = elements.find((element) => element.tagName === 'base');
  return {
    elements,
    url: document.url,
    baseUrl: resolveWebLink(attributeIn(base, 'href'), document.url) ?? document.url,
  };
}

export function htmlIn(element: PageElement): string {
  return serialize(element);
}
