import { decodeHTMLAttribute } from 'entities';
import { removeUnprintable } from './characters.js';
import { escapeHtml } from './escape.js';
import { resolveWebLink } from './links.js';

/** Values as written in the source, with entities not yet decoded. */
export type RawAttributes = Map<string, string>;

// Lazy loaders keep the real image in one of these and a placeholder in `src`.
export const IMAGE_SOURCES = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'src'];
const IMAGE_SOURCE_SETS = ['data-srcset', 'data-lazy-srcset', 'srcset'];
// Counters that do not state their size.
const TRACKER =
  /feedburner\.com\/~(?:r|ff)\/|\/\/(?:stats|pixel)\.(?:wordpress|wp)\.com\/|\.doubleclick\.net\//;
const HIDDEN = /display: ?none|visibility: ?hidden/i;
const SOURCE_SET_CANDIDATE = /([^\s,]\S*)(?:(?<=,)|\s+([^,]*)|$)/g;

function read(attributes: RawAttributes, name: string): string | undefined {
  const value = attributes.get(name);
  return value?.includes('&') ? removeUnprintable(decodeHTMLAttribute(value)) : value;
}

function write(name: string, value: string | null | undefined): string {
  return value == null ? '' : ` ${name}="${escapeHtml(value)}"`;
}

function copyText(attributes: RawAttributes, ...names: string[]): string {
  return names.map((name) => write(name, read(attributes, name))).join('');
}

function copyNumbers(attributes: RawAttributes, ...names: string[]): string {
  return names.map((name) => write(name, attributes.get(name)?.match(/^\d{1,5}$/)?.[0])).join('');
}

function readSourceSet(attributes: RawAttributes, baseUrl: string | null): string[] {
  const sourceSet = IMAGE_SOURCE_SETS.map((name) => read(attributes, name)).find(Boolean);
  if (!sourceSet) return [];
  return [...sourceSet.matchAll(SOURCE_SET_CANDIDATE)].flatMap(([, link = '', descriptor = '']) => {
    const url = resolveWebLink(link.replace(/,$/, ''), baseUrl);
    if (!url) return [];
    return /^[\d.]+[wx]$/.test(descriptor.trim()) ? `${url} ${descriptor.trim()}` : url;
  });
}

function isTrackingPixel(attributes: RawAttributes, url: string): boolean {
  const isTiny = (name: string): boolean => /^[01](?:px)?$/.test(attributes.get(name) ?? '');
  const isLazy = attributes.has('data-src');
  const isInvisible = (isTiny('width') && isTiny('height')) || HIDDEN.test(attributes.get('style') ?? '');
  return (isInvisible && !isLazy) || TRACKER.test(url);
}

function writeImage(attributes: RawAttributes, baseUrl: string | null): string | null {
  const sourceSet = readSourceSet(attributes, baseUrl);
  let url: string | null | undefined;
  for (const name of IMAGE_SOURCES) url ??= resolveWebLink(read(attributes, name), baseUrl);
  url ??= sourceSet[0]?.split(' ')[0];
  if (!url || isTrackingPixel(attributes, url)) return null;
  return (
    write('src', url) +
    write('srcset', sourceSet.join(', ') || null) +
    copyText(attributes, 'alt', 'title') +
    copyNumbers(attributes, 'width', 'height')
  );
}

function writeLink(attributes: RawAttributes, baseUrl: string | null): string | null {
  const link = read(attributes, 'href')?.trim();
  const url = link?.startsWith('mailto:') ? link : resolveWebLink(link, baseUrl);
  return url ? write('href', url) + write('title', read(attributes, 'title')) : null;
}

/** The allowed attributes of an allowed element, serialised. Null when the element is not worth keeping. */
export function writeAttributes(
  name: string,
  attributes: RawAttributes,
  baseUrl: string | null,
): string | null {
  const copyLink = (key: string): string => write(key, resolveWebLink(read(attributes, key), baseUrl));
  switch (name) {
    case 'a':
      return writeLink(attributes, baseUrl);
    case 'img':
      return writeImage(attributes, baseUrl);
    case 'audio':
    case 'video':
      return `${copyLink('src')}${copyLink('poster')} controls=""`;
    case 'source': {
      const links = copyLink('src') + write('srcset', readSourceSet(attributes, baseUrl).join(', ') || null);
      return links ? links + copyText(attributes, 'type', 'media') : null;
    }
    case 'td':
    case 'th':
      return copyNumbers(attributes, 'colspan', 'rowspan');
    case 'ol':
      return copyNumbers(attributes, 'start');
    case 'abbr':
      return copyText(attributes, 'title');
    case 'time':
      return copyText(attributes, 'datetime');
    default:
      return write('dir', attributes.get('dir')?.match(/^(?:rtl|ltr)$/)?.[0]);
  }
}

/** A link that stands in for an embedded player, which is told from other frames by `allowfullscreen`. */
export function writePlayerLink(attributes: RawAttributes, baseUrl: string | null): string {
  const url = attributes.has('allowfullscreen') && resolveWebLink(read(attributes, 'src'), baseUrl);
  return url ? `<a${write('href', url)}>${escapeHtml(read(attributes, 'title') || url)}</a>` : '';
}
