import { resolveWebLink } from '../../text/html/links.js';
import type { WebDocument } from '../connection.js';
import { attributeIn, type PageElement, readPage, textIn } from '../pages/page.js';

const FEED_TYPE = /^application\/(?:(?:rss|atom|rdf)\+xml|feed\+json)|^(?:application|text)\/xml/i;
const FEED_PATH =
  /(?:[/.](?:rss2?|atom|feed|rdf)|\/(?:rss|atom|feed|index)\.xml|\/feed\.json)\/?(?:\?|$)|[?&]feed=/i;
const USUAL_PATHS = ['feed', 'rss', 'feed.xml', 'rss.xml', 'atom.xml', 'index.xml'];
const MAX_LINKS_OF_A_KIND = 3;

function isAnnouncement(element: PageElement): boolean {
  if (element.tagName !== 'link' || !/\b(?:alternate|feed)\b/i.test(attributeIn(element, 'rel') ?? '')) {
    return false;
  }
  const type = attributeIn(element, 'type') ?? '';
  // WordPress announces its API as application/json too.
  return (
    FEED_TYPE.test(type) ||
    (type === 'application/json' && FEED_PATH.test(attributeIn(element, 'href') ?? ''))
  );
}

function isFeedAnchor(element: PageElement): boolean {
  if (element.tagName !== 'a') return false;
  return FEED_PATH.test(attributeIn(element, 'href') ?? '') || /^(?:rss|atom)\b/i.test(textIn(element) ?? '');
}

function isCommentFeed(element: PageElement): boolean {
  return /\bcomments\b/i.test(`${attributeIn(element, 'href')} ${attributeIn(element, 'title')}`);
}

/** Where a page's feed may be, likeliest first. */
export function listFeedCandidates(document: WebDocument): string[] {
  const { elements, baseUrl } = readPage(document);
  const linksOf = (links: PageElement[]): string[] =>
    links
      .filter((link) => !isCommentFeed(link))
      .flatMap((link) => resolveWebLink(attributeIn(link, 'href'), baseUrl) ?? []);
  const site = new URL(document.url).hostname.replace(/^www\./, '');
  // A page also links to the feeds of other sites, as in a blogroll.
  const isOwn = (url: string): boolean => {
    const { hostname } = new URL(url);
    return `.${hostname}`.endsWith(`.${site}`) || hostname === 'feeds.feedburner.com';
  };
  const candidates = [
    ...linksOf(elements.filter(isAnnouncement)).slice(0, MAX_LINKS_OF_A_KIND),
    ...linksOf(elements.filter(isFeedAnchor)).filter(isOwn).slice(0, MAX_LINKS_OF_A_KIND),
    ...USUAL_PATHS.map((path) => new URL(path, document.url).href),
  ];
  return [...new Set(candidates)].filter((url) => url !== document.url);
}
