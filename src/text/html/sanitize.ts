import { decodeHTML, escapeText } from 'entities';
import { type RawAttributes, writeAttributes, writePlayerLink } from './attributes.js';
import { removeUnprintable } from './characters.js';
import { type ElementRule, findElementRule } from './elements.js';
import { PlainText } from './plain-text.js';
import { type MarkupListener, scanMarkup } from './scan-markup.js';

/** Elements nested deeper lose their tags and keep their text. */
const MAX_DEPTH = 100;
const ENDS_PARAGRAPH = { names: ['p'], within: ['table'] };

/** Put on an element whose words belong in the HTML but not in the plain text, such as a picture's credit. */
export const HTML_ONLY = 'data-html-only';

interface OpenElement {
  name: string;
  rule: ElementRule;
  isWritten: boolean;
  /** These two are passed on to what is inside. */
  isHtmlOnly: boolean;
  isPreformatted: boolean;
}

/**
 * Writes only tags from the allow-list and escaped text, never a piece of markup from the input. None of
 * those tags switches a browser to raw text or foreign content, so the output cannot be read another way.
 */
class Sanitizer implements MarkupListener {
  private html = '';
  private readonly plainText = new PlainText();
  private readonly open: OpenElement[] = [];
  private lastImage = '';
  private pictureSource: RawAttributes | undefined;

  constructor(private readonly baseUrl: string | null) {}

  openTag(name: string, attributes: RawAttributes, selfClosing: boolean): void {
    const rule = findElementRule(name);
    if (!rule || this.open.at(-1)?.rule.action === 'drop') return;
    if (rule.spacing !== 'inline' && name !== 'br') this.endImplied(ENDS_PARAGRAPH);
    if (rule.ends) this.endImplied(rule.ends);
    if (name === 'br') this.plainText.breakLine();
    else this.plainText.separate(rule.spacing);
    if (name === 'iframe') this.html += writePlayerLink(attributes, this.baseUrl);
    if (this.open.length >= MAX_DEPTH && rule.action !== 'drop' && !rule.isVoid) return;

    const isWritten = this.writeStartTag(name, rule, attributes);
    if (rule.isVoid) return;
    const parent = this.open.at(-1);
    const isHtmlOnly = parent?.isHtmlOnly || attributes.has(HTML_ONLY);
    const isPreformatted = parent?.isPreformatted || name === 'pre';
    this.open.push({ name, rule, isWritten, isHtmlOnly, isPreformatted });
    if (selfClosing) this.closeFrom(this.open.length - 1);
  }

  closeTag(name: string): void {
    if (!findElementRule(name)) return;
    const position = this.findOpen(name);
    if (position >= 0) this.closeFrom(position);
  }

  text(raw: string): void {
    this.cdata(raw.includes('&') ? removeUnprintable(decodeHTML(raw)) : raw);
  }

  cdata(text: string): void {
    const parent = this.open.at(-1);
    if (parent?.rule.action === 'drop') return;
    this.html += escapeText(text);
    if (!parent?.isHtmlOnly) this.plainText.add(text, parent?.isPreformatted ?? false);
  }

  finish(): { html: string; text: string } {
    this.closeFrom(0);
    return { html: this.html.trim(), text: this.plainText.finish() };
  }

  private writeStartTag(name: string, rule: ElementRule, attributes: RawAttributes): boolean {
    if (rule.action !== 'keep' || (rule.needs && this.findOpen(rule.needs) < 0)) return false;
    if (name === 'source' && this.findOpen('picture') >= 0) this.pictureSource = attributes;
    let written = writeAttributes(name, attributes, this.baseUrl);
    if (written === null && name === 'img' && this.pictureSource) {
      // A `picture` may leave the address to its sources, but local copies are made from `img` alone.
      written = writeAttributes(name, new Map([...this.pictureSource, ...attributes]), this.baseUrl);
    }
    if (written === null || (name === 'img' && this.repeatsLazyImage(written))) return false;
    this.html += `<${rule.writtenAs ?? name}${written}>`;
    return true;
  }

  /** A lazy image is often followed by a copy of itself in `noscript`. */
  private repeatsLazyImage(written: string): boolean {
    const source = written.slice(0, written.indexOf('"', ' src="'.length));
    const isRepeat = source === this.lastImage && this.findOpen('noscript') >= 0;
    this.lastImage = source;
    return isRepeat;
  }

  private findOpen(name: string): number {
    return this.open.findLastIndex((element) => element.name === name);
  }

  private endImplied({ names, within }: { names: string[]; within: string[] }): void {
    let outermost = this.open.length;
    for (let position = this.open.length - 1; position >= 0; position -= 1) {
      const name = this.open[position]?.name ?? '';
      if (within.includes(name)) break;
      if (names.includes(name)) outermost = position;
    }
    this.closeFrom(outermost);
  }

  private closeFrom(position: number): void {
    while (this.open.length > position) {
      const { name, rule, isWritten } = this.open.pop() as OpenElement;
      if (isWritten) this.html += `</${rule.writtenAs ?? name}>`;
      if (name === 'picture') this.pictureSource = undefined;
      this.plainText.separate(rule.spacing);
    }
  }
}

/** Safe HTML with absolute links, and its plain text with a blank line between blocks. */
export function sanitizeHtml(html: string, baseUrl: string | null): { html: string; text: string } {
  const sanitizer = new Sanitizer(baseUrl);
  scanMarkup(removeUnprintable(html), 'html', sanitizer);
  return sanitizer.finish();
}
