import { Tokenizer } from 'htmlparser2';

export interface MarkupListener {
  /** Attribute names are in lower case; values and text come with their entities undecoded. */
  openTag(name: string, attributes: Map<string, string>, selfClosing: boolean): void;
  closeTag(name: string): void;
  text(raw: string): void;
  cdata(text: string): void;
}

const NO_ATTRIBUTES = new Map<string, string>();

/**
 * Reports tags and text as they come, with tag names in lower case. It builds no tree: htmlparser2's own
 * parser searches its whole stack at each end tag, which is quadratic on deep nesting.
 */
export function scanMarkup(source: string, syntax: 'html' | 'xml', listener: MarkupListener): void {
  let tagName = '';
  let attributes = NO_ATTRIBUTES;
  let attributeName = '';
  let attributeValue = '';
  const ignore = (): void => {};

  const tokenizer = new Tokenizer(
    { xmlMode: syntax === 'xml', decodeEntities: false, recognizeSelfClosing: true },
    {
      onopentagname(start, end) {
        tagName = source.slice(start, end).toLowerCase();
        attributes = NO_ATTRIBUTES;
      },
      onattribname(start, end) {
        attributeName = source.slice(start, end).toLowerCase();
        attributeValue = '';
      },
      onattribdata(start, end) {
        attributeValue += source.slice(start, end);
      },
      onattribend() {
        if (attributes === NO_ATTRIBUTES) attributes = new Map();
        if (!attributes.has(attributeName)) attributes.set(attributeName, attributeValue);
      },
      onopentagend: () => listener.openTag(tagName, attributes, false),
      onselfclosingtag: () => listener.openTag(tagName, attributes, true),
      onclosetag: (start, end) => listener.closeTag(source.slice(start, end).toLowerCase()),
      ontext(start, end) {
        // A tag that the input cuts short is reported as text that starts at -1.
        if (start >= 0) listener.text(source.slice(start, end));
      },
      oncdata: (start, end, offset) => listener.cdata(source.slice(start, end - offset)),
      onattribentity: ignore,
      ontextentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(source);
  tokenizer.end();
}
