import { decodeHTMLStrict } from 'entities';
import { memoize } from 'es-toolkit/function';
import { escapeHtml } from '../../text/html/escape.js';
import { type MarkupListener, scanMarkup } from '../../text/html/scan-markup.js';
import { SourceError } from '../source-error.js';
import { findUsualPrefix } from './xml-namespaces.js';

export interface XmlElement {
  /** In lower case. A known namespace has its usual prefix; any other keeps the document's. */
  name: string;
  /** Read them with `attributeOf`. */
  rawAttributes: Map<string, string>;
  children: (XmlElement | string)[];
  /** The document's address, changed by each `xml:base` on the way here. */
  baseUrl: string;
  language: string | undefined;
  /** False when the document ends inside this element. */
  isComplete: boolean;
}

/** Elements nested deeper lose their tags and keep their text. This also bounds the recursion below. */
const MAX_DEPTH = 200;
const MAX_EXPANSIONS = 100_000;
// Left open by HTML that is pasted into XML.
const HTML_VOID = new Set(['br', 'hr', 'img']);
const ENTITY_DECLARATION = /<!ENTITY\s+([\w.-]+)\s+(?:"([^"<]{0,100})"|'([^'<]{0,100})')\s*>/g;

class TreeBuilder implements MarkupListener {
  readonly roots: (XmlElement | string)[] = [];
  private readonly open: { element: XmlElement; tagName: string }[] = [];
  private readonly usualPrefixOf = memoize(findUsualPrefix);

  constructor(private readonly url: string) {}

  openTag(tagName: string, rawAttributes: Map<string, string>, selfClosing: boolean): void {
    if (this.open.length >= MAX_DEPTH) return;
    const { baseUrl = this.url, language } = this.open.at(-1)?.element ?? {};
    const element: XmlElement = {
      name: tagName,
      rawAttributes,
      children: [],
      baseUrl,
      language,
      isComplete: false,
    };
    if (rawAttributes.size > 0) {
      const base = attributeOf(element, 'xml:base');
      if (base) element.baseUrl = URL.parse(base, baseUrl)?.href ?? URL.parse(base)?.href ?? baseUrl;
      element.language = attributeOf(element, 'xml:lang') ?? language;
    }
    this.append(element);
    this.open.push({ element, tagName });
    element.name = this.resolveName(tagName);
    if (selfClosing || HTML_VOID.has(tagName)) this.closeTag(tagName);
  }

  closeTag(tagName: string): void {
    const position = this.open.findLastIndex((open) => open.tagName === tagName);
    if (position >= 0) for (const { element } of this.open.splice(position)) element.isComplete = true;
  }

  text(raw: string): void {
    this.append(decodeEntities(raw));
  }

  cdata(text: string): void {
    this.append(text);
  }

  private append(child: XmlElement | string): void {
    (this.open.at(-1)?.element.children ?? this.roots).push(child);
  }

  private resolveName(tagName: string): string {
    const colon = tagName.indexOf(':');
    const declaration = colon < 0 ? 'xmlns' : `xmlns:${tagName.slice(0, colon)}`;
    const declarer = this.open.findLast(({ element }) => element.rawAttributes.has(declaration))?.element;
    const usual = declarer && this.usualPrefixOf(declarer.rawAttributes.get(declaration) ?? '');
    if (usual === undefined) return tagName;
    return usual === '' ? tagName.slice(colon + 1) : `${usual}:${tagName.slice(colon + 1)}`;
  }
}

/** Feeds use HTML's entities freely. The semicolon is required, so `?a=1&copy=2` survives. */
function decodeEntities(raw: string): string {
  return raw.includes('&') ? decodeHTMLStrict(raw) : raw;
}

/** Short literal entities only, in one round: nothing is fetched, and nothing expands within an expansion. */
function expandDeclaredEntities(source: string): string {
  const declarations = [...source.slice(0, 8192).matchAll(ENTITY_DECLARATION)];
  if (declarations.length === 0) return source;
  const values = new Map(
    declarations.map(([, name, double, single]) => [`&${name};`, double ?? single ?? '']),
  );
  let expansions = 0;
  return source.replace(/&[\w.-]+;/g, (entity) => {
    if (values.has(entity)) expansions += 1;
    if (expansions > MAX_EXPANSIONS) {
      throw new SourceError(
        'TOO_LARGE',
        `The document uses its own entities more than ${MAX_EXPANSIONS} times.`,
      );
    }
    return values.get(entity) ?? entity;
  });
}

/** The "<" of an unescaped "<5 mg" would start a tag that swallows the next end tag. */
function escapeStrayBrackets(source: string): string {
  if (!/<[\d=$-]/.test(source)) return source;
  return source.replace(/<!\[CDATA\[.*?(?:\]\]>|$)|<(?=[\d=$-])/gs, (found) =>
    found === '<' ? '&lt;' : found,
  );
}

/** The root element, or undefined when there is none. Reads ill-formed XML as far as it makes sense. */
export function readXml(source: string, url: string): XmlElement | undefined {
  const builder = new TreeBuilder(url);
  scanMarkup(escapeStrayBrackets(expandDeclaredEntities(source)), 'xml', builder);
  // A server's warnings may precede the root, as small elements of their own.
  const roots = builder.roots.filter((root) => typeof root !== 'string');
  return roots.find((root) => elementsOf(root).length > 0) ?? roots[0];
}

export function localNameOf({ name }: XmlElement): string {
  return name.slice(name.indexOf(':') + 1);
}

/** `name` is in lower case. */
export function attributeOf(element: XmlElement | undefined, name: string): string | undefined {
  const raw = element?.rawAttributes.get(name);
  return raw === undefined ? undefined : decodeEntities(raw).trim() || undefined;
}

/** The child elements; with `localName`, those so named in any namespace. */
export function elementsOf(element: XmlElement | undefined, localName?: string): XmlElement[] {
  return (element?.children ?? []).filter(
    (child): child is XmlElement =>
      typeof child !== 'string' && (localName === undefined || localNameOf(child) === localName),
  );
}

function joinText(element: XmlElement): string {
  let text = '';
  for (const child of element.children) text += typeof child === 'string' ? child : joinText(child);
  return text;
}

/** All the text within, trimmed; undefined when there is none. */
export function textOf(element: XmlElement | undefined): string | undefined {
  return element && (joinText(element).trim() || undefined);
}

/** The content as HTML, without namespace prefixes. `writeText` says how its text goes in. */
export function markupOf(element: XmlElement, writeText: (text: string) => string = escapeHtml): string {
  let markup = '';
  for (const child of element.children) {
    if (typeof child === 'string') {
      markup += writeText(child);
      continue;
    }
    const name = localNameOf(child);
    markup += `<${name}`;
    for (const key of child.rawAttributes.keys()) {
      markup += ` ${key}="${escapeHtml(attributeOf(child, key) ?? '')}"`;
    }
    markup += `>${markupOf(child, writeText)}</${name}>`;
  }
  return markup;
}
