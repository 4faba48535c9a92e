import { decodeHTMLStrict } from 'entities';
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

interface OpenElement {
  element: XmlElement;
  tagName: string;
  /** What the element's namespace declarations replaced. */
  shadowed?: [declared: string, usual: string | undefined][];
}

/** Elements nested deeper lose their tags and keep their text. This also bounds the recursion below. */
const MAX_DEPTH = 200;
const MAX_EXPANSIONS = 100_000;
// Left open by HTML that is pasted into XML.
const HTML_VOID = new Set(['br', 'hr', 'img']);
const ENTITY_DECLARATION = /<!ENTITY\s+([\w.-]+)\s+(?:"([^"<]{0,100})"|'([^'<]{0,100})')\s*>/g;

class TreeBuilder implements MarkupListener {
  private readonly open: OpenElement[] = [];
  private readonly prefixes = new Map<string, string | undefined>();
  private current: XmlElement;

  constructor(private readonly document: XmlElement) {
    this.current = document;
  }

  openTag(tagName: string, rawAttributes: Map<string, string>, selfClosing: boolean): void {
    if (this.open.length >= MAX_DEPTH) return;
    const shadowed = rawAttributes.size > 0 ? this.declareNamespaces(rawAttributes) : undefined;
    const { baseUrl, language } = this.current;
    const name = this.resolveName(tagName);
    const element: XmlElement = { name, rawAttributes, children: [], baseUrl, language, isComplete: false };
    if (rawAttributes.size > 0) {
      const base = attributeOf(element, 'xml:base');
      if (base) element.baseUrl = URL.parse(base, baseUrl)?.href ?? URL.parse(base)?.href ?? baseUrl;
      element.language = attributeOf(element, 'xml:lang') ?? language;
    }
    this.current.children.push(element);
    this.current = element;
    this.open.push({ element, tagName, shadowed });
    if (selfClosing || HTML_VOID.has(tagName)) this.closeTag(tagName);
  }

  closeTag(tagName: string): void {
    const position = this.open.findLastIndex((open) => open.tagName === tagName);
    if (position < 0) return;
    while (this.open.length > position) {
      const { element, shadowed } = this.open.pop() as OpenElement;
      element.isComplete = true;
      shadowed?.forEach(([declared, usual]) => this.prefixes.set(declared, usual));
    }
    this.current = this.open.at(-1)?.element ?? this.document;
  }

  text(raw: string): void {
    this.current.children.push(decodeEntities(raw));
  }

  cdata(text: string): void {
    this.current.children.push(text);
  }

  private declareNamespaces(attributes: Map<string, string>): OpenElement['shadowed'] {
    let shadowed: OpenElement['shadowed'];
    for (const [name, value] of attributes) {
      if (name !== 'xmlns' && !name.startsWith('xmlns:')) continue;
      const declared = name.slice('xmlns:'.length);
      (shadowed ??= []).push([declared, this.prefixes.get(declared)]);
      this.prefixes.set(declared, findUsualPrefix(value));
    }
    return shadowed;
  }

  private resolveName(tagName: string): string {
    const colon = tagName.indexOf(':');
    const usual = this.prefixes.get(colon < 0 ? '' : tagName.slice(0, colon));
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
  const document: XmlElement = {
    name: '',
    rawAttributes: new Map(),
    children: [],
    baseUrl: url,
    language: undefined,
    isComplete: true,
  };
  scanMarkup(escapeStrayBrackets(expandDeclaredEntities(source)), 'xml', new TreeBuilder(document));
  // A server's warnings may precede the root, as small elements of their own.
  const roots = elementsOf(document);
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
