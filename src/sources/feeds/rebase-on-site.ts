import { elementsOf, type XmlElement } from '../formats/xml.js';
import { Fields } from './fields.js';
import { readHtmlLink } from './links.js';

const HOLDS_A_LINK = /(?:^|:)(?:link|enclosure|thumbnail|image)$|^media:content$/;

/**
 * For a feed that was read as if it lay at its site's root. Makes the home page that it names the base of its
 * entries' links, and takes back an `xml:base` that is the feed's own address.
 */
export function rebaseOnSite(root: XmlElement, feedUrl: string): void {
  const { origin, host, pathname } = new URL(feedUrl);
  const site = `${origin}/`;
  const isFeed = (address: string): boolean =>
    address.replace(/^https?:|[?#].*/g, '') === `//${host}${pathname}`;
  const home = new Fields(elementsOf(root, 'channel')[0] ?? root).find(['link'], readHtmlLink);
  const linkBase = home?.startsWith(site) && !isFeed(home) ? home : site;

  const pending = [root];
  for (let element = pending.pop(); element; element = pending.pop()) {
    if (element.baseUrl === site || isFeed(element.baseUrl)) {
      // A body is left to its entry's page.
      element.baseUrl = HOLDS_A_LINK.test(element.name) ? linkBase : site;
    }
    for (const child of elementsOf(element)) pending.push(child);
  }
}
