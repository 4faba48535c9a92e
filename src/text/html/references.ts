// What sanitised HTML points to. The sanitiser writes tags in one fixed form and escapes every other "<" and ">".
import { decodeHTMLAttribute } from 'entities';
import { escapeHtml } from './escape.js';

const IMAGE = /<img src="([^"]*)"(?: srcset="[^"]*")?(?: alt="([^"]*)")?([^>]*)>/g;
const PICTURE_SOURCE = /<source srcset="[^>]*>/g;
const LINK = /<a href="([^"]*)"/g;
/** Only such a link needs moving: one to another site does not expire. */
const STORED_IMAGE = /\/media\/[\da-f]{64}/;

export interface ImageReference {
  url: string;
  alt: string;
}

export function imagesIn(html: string): ImageReference[] {
  return Array.from(html.matchAll(IMAGE), ([, url = '', alt = '']) => ({
    url: decodeHTMLAttribute(url),
    alt: decodeHTMLAttribute(alt),
  }));
}

export function linksIn(html: string): string[] {
  return Array.from(html.matchAll(LINK), ([, url = '']) => decodeHTMLAttribute(url));
}

/** Points images, and links to them, to their new addresses. Their other sizes and formats go, or a browser would prefer those. */
export function moveImages(html: string, addresses: ReadonlyMap<string, string>): string {
  const relinked = html.replace(LINK, (tag, url: string) => {
    const address = addresses.get(decodeHTMLAttribute(url));
    return address && STORED_IMAGE.test(url) ? `<a href="${escapeHtml(address)}"` : tag;
  });
  return relinked
    .replace(PICTURE_SOURCE, '')
    .replace(IMAGE, (tag, url: string, alt?: string, rest?: string) => {
      const address = addresses.get(decodeHTMLAttribute(url));
      if (!address) return tag;
      return `<img src="${escapeHtml(address)}"${alt === undefined ? '' : ` alt="${alt}"`}${rest}>`;
    });
}
