import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { findElementRule } from '../../../text/html/elements.js';
import { escapeHtml } from '../../../text/html/escape.js';
import { scanMarkup, type MarkupListener } from '../../../text/html/scan-markup.js';
import { toStrictAddress, type Edition } from './edition.js';

/** What an element may hold: anything, text and inline elements, or only one kind of child. */
type Content = 'flow' | 'phrasing' | 'li' | 'tr' | 'td';

interface OpenElement {
  /** Null for one that was added to hold stray content. */
  name: string | null;
  endTag: string;
  content: Content;
}

const CONTENT_OF_BLOCK = new Map<string, Content>([
  ...['div', 'blockquote', 'figure', 'li', 'td'].map((name) => [name, 'flow'] as const),
  ...['p', 'pre', 'th', 'h2', 'h3', 'h4', 'h5', 'h6'].map((name) => [name, 'phrasing'] as const),
  ['ul', 'li'],
  ['ol', 'li'],
  ['table', 'tr'],
  ['tr', 'td'],
]);
const PLAIN_INLINE = new Set(
  'abbr b bdi cite code del em i ins kbd mark q s samp small strong sub sup u var'.split(' '),
);
const UNWRAPPED = new Set(['thead', 'tbody', 'tfoot', 'picture']);
const PLACE_OF_CHILD = new Map<string, Content>([
  ['li', 'li'],
  ['tr', 'tr'],
  ['td', 'td'],
  ['th', 'td'],
]);

/**
 * Sanitised HTML is safe, but may nest in ways that EPUB forbids. This rewrites it so that every element stands
 * where it may: stray content gets a parent, and an element with rules of its own becomes a styled `div` or `span`.
 */
class BodyWriter implements MarkupListener {
  xhtml = '';
  private readonly open: OpenElement[] = [];

  constructor(private readonly edition: Edition) {}

  openTag(name: string, attributes: Map<string, string>): void {
    const read = (key: string): string => decodeHTMLAttribute(attributes.get(key) ?? '');
    if (UNWRAPPED.has(name) || name === 'wbr') return;
    if (name === 'img') return this.writeImage(read('src'), read('alt').trim());
    if (name === 'br') return this.writeInline('<br/>');
    if (name === 'hr') return this.writeInline(this.content === 'phrasing' ? '<br/>' : '<hr/>');
    if (name === 'source') return this.writePlayerLink(this.open.at(-1)?.name, read('src'));

    const tag = name === 'h1' ? 'h2' : name;
    this.makeRoomFor(PLACE_OF_CHILD.get(tag));
    if (name === 'a') this.openLink(read('href'));
    else if (PLAIN_INLINE.has(name)) this.push(name, name, '', 'phrasing');
    else this.openBlock(name, tag, read);
    if (name === 'audio' || name === 'video') this.writePlayerLink(name, read('src'));
  }

  closeTag(name: string): void {
    const position = this.open.findLastIndex((element) => element.name === name);
    if (position >= 0) this.closeFrom(position);
  }

  text(raw: string): void {
    if (raw.trim() || this.takesText) this.writeInline(escapeHtml(decodeHTML(raw)));
  }

  cdata(text: string): void {
    this.writeInline(escapeHtml(text));
  }

  closeFrom(position: number): void {
    while (this.open.length > position) this.xhtml += this.open.pop()?.endTag;
  }

  private get content(): Content {
    return this.open.at(-1)?.content ?? 'flow';
  }

  private get takesText(): boolean {
    return this.content === 'flow' || this.content === 'phrasing';
  }

  private get isInLink(): boolean {
    return this.open.some((element) => element.endTag === '</a>');
  }

  private push(name: string | null, tag: string, attributes: string, content: Content): void {
    this.xhtml += `<${tag}${attributes}>`;
    this.open.push({ name, endTag: `</${tag}>`, content });
  }

  /** Ends the added parents that a proper child makes needless, or adds those that other content needs. */
  private makeRoomFor(place?: Content): void {
    if (place) {
      while (this.content !== place && this.open.at(-1)?.name === null) this.closeFrom(this.open.length - 1);
    }
    while (!this.takesText && this.content !== place) {
      const child = this.content;
      this.push(null, child, ' class="stray"', CONTENT_OF_BLOCK.get(child) ?? 'flow');
    }
  }

  private openBlock(name: string, tag: string, read: (key: string) => string): void {
    const content = CONTENT_OF_BLOCK.get(tag);
    if (content && this.content === (PLACE_OF_CHILD.get(tag) ?? 'flow')) {
      const kept = ['colspan', 'rowspan', 'start'].filter(
        (key) => Number(read(key)) > 0 && Number(read(key)) <= 1000,
      );
      if (read('dir')) kept.push('dir');
      this.push(name, tag, kept.map((key) => ` ${key}="${escapeHtml(read(key))}"`).join(''), content);
    } else if (findElementRule(name)?.spacing === 'inline') {
      this.push(name, 'span', ` class="${name}"`, 'phrasing');
    } else if (this.content === 'flow') this.push(name, 'div', ` class="${name}"`, 'flow');
    else this.push(name, 'span', ` class="block ${name}"`, 'phrasing');
  }

  private openLink(url: string): void {
    const target = this.isInLink ? null : this.edition.targetOf(url);
    if (target) this.push('a', 'a', ` href="${escapeHtml(target)}"`, 'phrasing');
    else this.push('a', 'span', '', 'phrasing');
  }

  private writeInline(markup: string): void {
    this.makeRoomFor();
    this.xhtml += markup;
  }

  private writeImage(url: string, alt: string): void {
    const standIn = alt && `<span class="missing-image">${escapeHtml(alt)}</span>`;
    this.writeInline(this.edition.imageTag(url, alt) ?? standIn);
  }

  private writePlayerLink(player: string | null | undefined, url: string): void {
    const address = toStrictAddress(url);
    if (!address || this.isInLink || (player !== 'audio' && player !== 'video')) return;
    this.writeInline(`<a class="player" href="${escapeHtml(address)}">${this.edition.words[player]}</a> `);
  }
}

/** A story's body as markup that is valid both as HTML and as EPUB's XHTML, and loads nothing remote. */
export function writeBody(edition: Edition, html: string): string {
  const writer = new BodyWriter(edition);
  scanMarkup(html, 'html', writer);
  writer.closeFrom(0);
  return writer.xhtml;
}
