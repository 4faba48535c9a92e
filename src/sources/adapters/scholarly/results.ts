import type { WebDocument } from '../../connection.js';
import { type PublicationDate, readDate } from '../../dates/read-date.js';
import { isFeedRoot, readXmlFeed } from '../../feeds/xml-feed.js';
import { decodeText } from '../../formats/decode-text.js';
import { asObject, type JsonObject, parseJson } from '../../formats/json.js';
import { elementsOf, readXml, textOf, type XmlElement } from '../../formats/xml.js';
import { isHtmlPage } from '../../pages/page.js';
import { readArticlePage } from '../../pages/read-article.js';
import type { RawPublication } from '../../publication.js';
import { SourceError } from '../../source-error.js';
import { explainNotice } from './failures.js';
import { cleanWork } from './markup.js';

/** `version` changes when the service wants a known work to be read again. */
export type Work = RawPublication & { version?: string };

export interface Results {
  title?: string | null;
  items: Work[];
  /** How many results the service says there are. */
  total?: number;
  /** What to send for the next page, where a service pages by cursor. */
  cursor?: string;
  /** Given where the service says so. Otherwise an empty page or the total ends the list. */
  isLast?: boolean;
  /** The time up to which the service's list is known to reach. */
  asOf?: Date;
}

/** A service's readers. Each gives nothing for a reply that is not of its kind, and throws for an error. */
export interface Formats {
  /** The service's name, for messages. */
  name: string;
  json?(reply: JsonObject): Results | undefined;
  xml?(root: XmlElement): Results | undefined;
  page?(document: WebDocument): Results | undefined;
  /** Gives an entry of a feed the identity that it has in a search. */
  feedEntry?(entry: Work): Work;
}

/** Reads the page of one paper, with `details` that only its service's adapter can find. */
export function readPaperPage(document: WebDocument, details: Work = {}): Results | undefined {
  if (!/name=["']?citation_title\b/i.test(decodeText(document))) return undefined;
  const paper = { ...readArticlePage(document), ...details };
  return { title: paper.title, items: [paper] };
}

function readXmlReply(formats: Formats, text: string, url: string): Results | undefined {
  const root = readXml(text, url);
  if (!root) return undefined;
  const results = formats.xml?.(root);
  if (results && !root.isComplete) {
    throw new SourceError('UNREADABLE', `The reply from ${formats.name} is cut short.`);
  }
  if (results || !isFeedRoot(root)) return results;
  const { title, items } = readXmlFeed(root);
  return { title, items: items.map((entry) => formats.feedEntry?.(entry) ?? entry) };
}

function readAnyKind(formats: Formats, document: WebDocument, text: string): Results | undefined {
  if (text.startsWith('{')) return formats.json?.(asObject(parseJson(text)));
  if (!text.startsWith('<')) return undefined;
  // An abstract may hold tags that make XML look like a page, so the root has the first word.
  const results = /^<(?:!doctype\s+)?html/i.test(text)
    ? undefined
    : readXmlReply(formats, text, document.url);
  if (results || !isHtmlPage(document)) return results;
  return formats.page?.(document) ?? readPaperPage(document);
}

/** Reads a search, a record, a journal feed or an article page; throws the cause for anything else. */
export function readResults(formats: Formats, document: WebDocument): Results {
  const text = decodeText(document).trimStart();
  const results = readAnyKind(formats, document, text);
  if (!results) throw explainNotice(formats.name, text, isHtmlPage(document));
  return { ...results, items: results.items.map(cleanWork) };
}

/** The first element at a path of local names, in lower case. */
export function elementAt(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((parent, name) => elementsOf(parent, name)[0], element);
}

export function textAt(element: XmlElement | undefined, ...path: string[]): string | undefined {
  return textOf(elementAt(element, ...path));
}

export function textsOf(element: XmlElement | undefined, name: string): string[] {
  return elementsOf(element, name).flatMap((child) => textOf(child) ?? []);
}

/** For services that write a bare year as 1 January. */
export function readPaddedDate(written: string | undefined): PublicationDate | null {
  return readDate(written?.replace(/^(\d{4})-01-01$/, '$1'));
}

export function latestOf(dates: (string | undefined)[]): Date | undefined {
  const times = dates.flatMap((date) => readDate(date)?.publishedAt.getTime() ?? []);
  return times.length > 0 ? new Date(times.reduce((a, b) => Math.max(a, b))) : undefined;
}
