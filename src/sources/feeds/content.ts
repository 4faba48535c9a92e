import { decodeHTMLStrict } from 'entities';
import { findElementRule } from '../../text/html/elements.js';
import { textToHtml } from '../../text/html/escape.js';
import { sanitizeHtml } from '../../text/html/sanitize.js';
import { attributeOf, elementsOf, markupOf, textOf, type XmlElement } from '../formats/xml.js';

interface Content {
  /** RSS does not say whether its text is HTML. */
  kind: 'html' | 'text' | 'unstated';
  value: string;
}

const END_TAG_OR_VOID = /<\/([a-z][a-z\d]*)>|<br ?\/?>|<img\s+[a-z]+=/i;
const ANY_MARKUP = /<[a-z/!]|&#?\w+;/i;

function readContent(element: XmlElement): Content | undefined {
  const type = attributeOf(element, 'type')?.toLowerCase() ?? '';
  const mode = attributeOf(element, 'mode');
  const isHtml = type.includes('html');
  if (element.children.some((child) => typeof child !== 'string')) {
    const isXhtml = type.includes('xhtml') || mode === 'xml' || element.name.startsWith('xhtml:');
    // Elsewhere, tags are HTML that the publisher forgot to escape, and the text around them is HTML too.
    return { kind: 'html', value: isXhtml ? markupOf(element) : markupOf(element, (text) => text) };
  }
  const value = textOf(element);
  if (!value || /^(?:image|audio|video)\/|pdf$/.test(type)) return undefined;
  if (mode === 'base64' || type === 'application/octet-stream') {
    return { kind: isHtml ? 'html' : 'text', value: Buffer.from(value, 'base64').toString() };
  }
  if (isHtml) return { kind: 'html', value };
  return { kind: type === '' ? 'unstated' : 'text', value };
}

/** Text that may hold HTML, made plain. A lone `<dialog>` is a word; `<b>a</b>` is markup. */
export function readLooseText(text: string): string {
  const tag = text.includes('<') ? END_TAG_OR_VOID.exec(text) : null;
  const name = tag?.[1]?.toLowerCase() ?? 'br';
  const isMarkup = tag && (name === 'span' || name === 'font' || findElementRule(name)?.action === 'keep');
  return isMarkup ? sanitizeHtml(text, null).text : decodeHTMLStrict(text);
}

export function readTitle(element: XmlElement): string | undefined {
  const content = readContent(element);
  if (!content) return undefined;
  if (content.kind === 'html') return sanitizeHtml(content.value, null).text;
  const isLiteral = content.kind === 'text' || element.name.startsWith('atom:');
  return isLiteral ? content.value : readLooseText(content.value);
}

export function readBody(element: XmlElement): { html: string; baseUrl: string } | undefined {
  const content = readContent(element);
  if (!content) return undefined;
  const isHtml = content.kind === 'html' || (content.kind === 'unstated' && ANY_MARKUP.test(content.value));
  // XHTML content has a wrapper, which may set the base.
  const [wrapper, sibling] = elementsOf(element);
  const { baseUrl } = wrapper && !sibling ? wrapper : element;
  return { html: isHtml ? content.value : textToHtml(content.value), baseUrl };
}
