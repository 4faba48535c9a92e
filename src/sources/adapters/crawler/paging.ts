import { anyOf } from '../../../text/any-of.js';
import type { PageLink } from '../../../text/listing/survey.js';

const PAGE_NUMBER = /(?:\/page[/-]?|[?&](?:page|paged|pg|pagen_\d|offset|start|skip)=)(\d+)/i;
const NEXT_LABELS = anyOf`
  next(?: page)? | older(?: posts| stories| entries)? | load more | (?:показати|завантажити) (?:ще|більше)
  далі | наступна(?: сторінка)? | старіші | अगला(?: पृष्ठ| पेज)? | आगे | और लोड करें
`;
const NEXT = new RegExp(String.raw`^[\s«←<]*${NEXT_LABELS}[\s»›→>]*$`, 'i');

function numberIn(url: string): number | undefined {
  const digits = PAGE_NUMBER.exec(url)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

const listOf = (url: string): string =>
  url.replace(PAGE_NUMBER, '').replace(/\/?(?:index)?(?:\.html?|\.php)?(?:[?&]|$)/, '?');

/** The links to other pages of the same list, and the one among them that comes next. */
export function findPaging(
  links: PageLink[],
  pageUrl: string,
): { pages: Set<string>; next?: string; isNumbered: boolean } {
  const current = numberIn(pageUrl);
  const list = listOf(pageUrl);
  const numbered = links.flatMap(({ url }) => {
    const number = numberIn(url);
    return number !== undefined && listOf(url) === list ? { url, number } : [];
  });
  const later = numbered.filter(({ number }) => number > (current ?? 1)).sort((a, b) => a.number - b.number);
  const named = links.find(({ rel, text }) => /\bnext\b/.test(rel) || NEXT.test(text));
  const next = later[0]?.url ?? named?.url;
  return {
    pages: new Set([...numbered.map(({ url }) => url), ...(next ? [next] : [])]),
    next,
    isNumbered: later.length > 0,
  };
}
