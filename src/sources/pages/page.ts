import { defaultTreeAdapter, parse } from 'parse5';
import { stripUnread } from '../../text/extraction/strip-unread.js';
import { attributeIn, elementsIn, type PageElement } from '../../text/extraction/tree.js';
import { resolveWebLink } from '../../text/html/links.js';
import type { WebDocument } from '../connection.js';
import { decodeText } from '../formats/decode-text.js';
import { SourceError } from '../source-error.js';

export { serialize as htmlIn } from 'parse5';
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
// The longest real pages have some tens of thousands. Unclosed tags are copied, so size alone is no bound.
const MAX_ELEMENTS = 300_000;
const MAX_MEGABYTES = 20;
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
    /^<(?:meta|title|link|script|style|div|p|h1|article|main)\b/i.test(start)
  );
}

export function readPage(document: WebDocument): Page {
  if (document.bytes.length > MAX_MEGABYTES * 2 ** 20) {
    throw new SourceError('TOO_LARGE', `The page is larger than ${MAX_MEGABYTES} MB.`);
  }
  let depth = 0;
  let count = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(...parts) {
      count += 1;
      if (count > MAX_ELEMENTS) {
        throw new SourceError('TOO_LARGE', `The page has more than ${MAX_ELEMENTS} elements.`);
      }
      return defaultTreeAdapter.createElement(...parts);
    },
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
  const elements = elementsIn(
    parse(stripUnread(decodeText(document)), { treeAdapter, scriptingEnabled: false }),
  );
  const base = elements.find((element) => element.tagName === 'base');
  return {
    elements,
    url: document.url,
    baseUrl: resolveWebLink(attributeIn(base, 'href'), document.url) ?? document.url,
  };
}
