import { Tokenizer } from 'htmlparser2';

export interface MarkupListener {
  /** Attribute names are in lower case; values and text come with their entities undecoded. */
  openTag(name: string, attributes: Map<string, string>, selfClosing: boolean): void;
  closeTag(name: string): void;
  text(raw: string): void;
  cdata(text: string): void;
}

const NO_ATTRIBUTES = new Map<string, string>();
const CDATA_START = '<![CDATA[';
const CDATA_END = ']]>';
/** The tokenizer passes over less than this in the time that it takes to start it again. */
const SHORTEST_SKIP = 32;

/**
 * Reports tags and text as they come, with tag names in lower case. It builds no tree: htmlparser2's own
 * parser searches its whole stack at each end tag, which is quadratic on deep nesting.
 */
export function scanMarkup(source: string, syntax: 'html' | 'xml', listener: MarkupListener): void {
  /** What the tokenizer is reading. Its positions count from the start of this. */
  let part = '';
  let unread: string | undefined = source;
  let tagName = '';
  let attributes = NO_ATTRIBUTES;
  let attributeName = '';
  let attributeValue = '';
  const ignore = (): void => {};

  /** Most of a feed is text or CDATA, whose end `indexOf` finds many times faster than the tokenizer does. */
  function skipContent(start: number): void {
    const textEnd = part.indexOf('<', start);
    const cdataEnd =
      textEnd >= 0 && part.startsWith(CDATA_START, textEnd) ? part.indexOf(CDATA_END, textEnd) : -1;
    if (Math.max(textEnd, cdataEnd) - start < SHORTEST_SKIP) return;
    if (textEnd > start) listener.text(part.slice(start, textEnd));
    if (cdataEnd >= 0) listener.cdata(part.slice(textEnd + CDATA_START.length, cdataEnd));
    unread = part.slice(cdataEnd >= 0 ? cdataEnd + CDATA_END.length : textEnd);
    tokenizer.pause();
  }

  const tokenizer = new Tokenizer(
    { xmlMode: syntax === 'xml', decodeEntities: false, recognizeSelfClosing: true },
    {
      onopentagname(start, end) {
        tagName = part.slice(start, end).toLowerCase();
        attributes = NO_ATTRIBUTES;
      },
      onattribname(start, end) {
        attributeName = part.slice(start, end).toLowerCase();
        attributeValue = '';
      },
      onattribdata(start, end) {
        attributeValue += part.slice(start, end);
      },
      onattribend() {
        if (attributes === NO_ATTRIBUTES) attributes = new Map();
        if (!attributes.has(attributeName)) attributes.set(attributeName, attributeValue);
      },
      onopentagend(end) {
        listener.openTag(tagName, attributes, false);
        // HTML has little text between its tags, and gains nothing.
        if (syntax === 'xml') skipContent(end + 1);
      },
      onselfclosingtag: () => listener.openTag(tagName, attributes, true),
      onclosetag: (start, end) => listener.closeTag(part.slice(start, end).toLowerCase()),
      ontext(start, end) {
        // A tag that the input cuts short is reported as text that starts at -1.
        if (start >= 0) listener.text(part.slice(start, end));
      },
      oncdata: (start, end, offset) => listener.cdata(part.slice(start, end - offset)),
      onattribentity: ignore,
      ontextentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  while (unread !== undefined) {
    part = unread;
    unread = undefined;
    tokenizer.reset();
    tokenizer.write(part);
  }
  tokenizer.end();
}
