// Exporters paste titles and descriptions into attributes unescaped, quotes and tags included, and an XML parser
// then loses the address that follows. So each outline is cut out first, and a quote ends a value only where
// another attribute or the end of the tag follows.
import { decodeHTMLStrict } from 'entities';
import { restrictionOfMark } from './restrictions/access-marks.js';
import type { BadRow, SubscriptionRow } from './rows.js';

const OUTLINE_TAG = /(?=<\/?outline[\s/>]|<\/body)/i;
const ATTRIBUTE = /\s([\w:-]{1,50})\s*=\s*(["'])(.{0,8000}?)\2(?=\s*(?:[\w:-]{1,50}\s*=\s*["']|\/?>|$))/gs;
const MAX_FOLDER_DEPTH = 10;

function attributesOf(tag: string): Partial<Record<string, string>> {
  // Last to first, so that markup inside a description cannot replace an earlier title.
  const found = [...tag.replace(/(=\s*"[^"<>=]*")(?=[a-z]+=")/gi, '$1 ').matchAll(ATTRIBUTE)].reverse();
  const attributes = Object.fromEntries(
    found.map(([, name = '', , value = '']) => [
      name.toLowerCase(),
      decodeHTMLStrict(value).trim() || undefined,
    ]),
  );
  // A stray quote before it may have hidden the address in another value.
  const address = /\sxmlUrl\s*=\s*(?:"([^"]+)"|([^\s"'>]+))/i.exec(tag);
  attributes.xmlurl ??= decodeHTMLStrict(address?.[1] ?? address?.[2] ?? '').trim() || undefined;
  return attributes;
}

function pathsIn(category = ''): string[][] {
  return category.split(',').map((path) => path.split('/').map((name) => name.trim()));
}

export function readOpml(source: string): { title: string | null; rows: (SubscriptionRow | BadRow)[] } {
  const [head = '', ...tags] = source
    .replace(/\r\n?/g, '\n')
    .replace(/<!--(?:(?!<!--).)*?-->/gs, (comment) => comment.replace(/[^\n]+/g, ''))
    .split(OUTLINE_TAG);
  const rows: (SubscriptionRow | BadRow)[] = [];
  const folders: string[] = [];
  let line = head.split('\n').length;
  for (const tag of tags) {
    if (tag.startsWith('</')) folders.pop();
    else {
      const { text, title, type = '', xmlurl, url: link, category, access } = attributesOf(tag);
      const isFeed = /^(?:rss|atom)$/i.test(type);
      const url = (xmlurl ?? (isFeed ? link : undefined))?.replace(/^feed:(?:\/\/|(?=http))/i, (scheme) =>
        scheme.endsWith('/') ? 'http://' : '',
      );
      const isOpen = !tag.trimEnd().endsWith('/>');
      if (url) {
        const inFolders = folders.slice(0, MAX_FOLDER_DEPTH);
        const categories = (inFolders.some(Boolean) ? [inFolders] : pathsIn(category))
          .map((path) => path.filter(Boolean))
          .filter((path) => path.length > 0);
        const restriction = restrictionOfMark(access, head.includes('<title>Gleaner sources</title>'));
        rows.push({ line, subscription: { title: text ?? title ?? null, url, categories }, restriction });
      } else if (isFeed && !isOpen) rows.push({ line, problem: 'The subscription has no xmlUrl.' });
      if (isOpen) folders.push(url ? '' : (text ?? title ?? ''));
    }
    line += tag.split('\n').length - 1;
  }
  const title = /<title>(?:<!\[CDATA\[)?([^<]*?)(?:\]\]>)?<\/title>/i.exec(head)?.[1];
  return { title: title ? decodeHTMLStrict(title) : null, rows };
}
