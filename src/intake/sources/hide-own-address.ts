// Articles are read by people who may not know their source's address, so what spells it out is taken from them.
import { unescape } from 'node:querystring';
import { uniq } from 'es-toolkit/array';
import { isHtmlPage, type Publication, type WebDocument } from '../../sources/index.js';
import { canonicalUrl } from '../../text/html/canonical-url.js';
import { ADDRESS_IN_TEXT, isAddress, isPlainAddress } from './masking.js';

/** A feed and its stories share shorter words by nature, as in `option=com_content`. */
export const MIN_UNCOMMON_LENGTH = 16;

interface Parts {
  /** With the host. */
  path: string;
  parameters: string[];
}

/** What it takes to make articles of a reply's items without giving the source's address away. */
export interface Reading {
  /** Where the reply came from. */
  url: string;
  /** What relative links resolve against. */
  baseUrl: string;
  ownAddresses: OwnAddresses;
}

/** Only a web page lends its folder to relative links, since its stories live there. */
export function readingOf(reply: WebDocument, addresses: string[]): Reading {
  const url = withoutLogin(reply.url);
  // The crawler passes its pages on parsed, without their bytes.
  const isPage = !reply.bytes?.length || isHtmlPage(reply);
  const baseUrl = URL.parse(isPage ? '.' : '/', url)?.href ?? url;
  const given = addresses.filter(isAddress);
  // A page's footnotes resolve to its bare folder, and a feed may have been redirected to where its key is.
  const others = isPage
    ? given.map((address) => new URL('.', address).href).filter((folder) => !isPlainAddress(folder))
    : [url].filter(isAddress);
  return { url, baseUrl, ownAddresses: new OwnAddresses(uniq([...given, ...others]), isPage) };
}

function withoutLogin(address: string): string {
  return address.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
}

function partsOf(address: string): Parts {
  const [path = '', query = ''] = canonicalUrl(withoutLogin(address).replaceAll('&amp;', '&')).page.split(
    /[?#]/,
  );
  const parameters = query.split('&').filter(Boolean);
  return { path: unescape(path), parameters: parameters.map((parameter) => unescape(parameter)) };
}

/** A source's addresses, as they are looked for in one of its replies. */
export class OwnAddresses {
  private readonly addresses: (Parts & { mayServeStories: boolean })[];
  private readonly longParameters: string[];

  /** Stories often differ from a page, or from a feed at `/news.php`, only in their query. */
  constructor(addresses: string[], isPage: boolean) {
    this.addresses = addresses
      .map((address) => ({ ...partsOf(address), mayServeStories: isPage || isPlainAddress(address) }))
      .filter(({ path, parameters }) => path.includes('/') || parameters.length > 0);
    this.longParameters = this.addresses
      .flatMap(({ parameters }) => (isPage ? [] : parameters))
      .filter((parameter) => parameter.replace(/^[^=]*=/, '').length >= MIN_UNCOMMON_LENGTH);
  }

  includes(link: string): boolean {
    const { path, parameters } = partsOf(link);
    return this.addresses.some(
      (own) =>
        own.path === path &&
        own.parameters.every((parameter) => parameters.includes(parameter)) &&
        (!own.mayServeStories || own.parameters.length === parameters.length),
    );
  }

  /** Links to the source lead to `page` instead, or to the site. Others lose the long parameters of its query. */
  hideIn(text: string, page: string | null = null): string {
    if (this.addresses.length === 0) return text;
    return text.replace(ADDRESS_IN_TEXT, (link) => {
      if (!this.includes(link)) return this.withoutLongParameters(link);
      const site = link.replace(/^(https?:\/\/)(?:[^/?#]*@)?([^/?#]*).*/i, '$1$2/');
      return page === null ? site : page.replace(/#.*/, '') + (/#.*/.exec(link)?.[0] ?? '');
    });
  }

  hideInPublication(item: Publication): Publication {
    if (this.addresses.length === 0) return item;
    const hide = (text: string | null): string | null => text && this.hideIn(text);
    const url = hide(item.url);
    return {
      ...item,
      // With a part taken out, it would be the id of other items too.
      externalId: hide(item.externalId) === item.externalId ? item.externalId : null,
      title: this.hideIn(item.title),
      url,
      html: this.hideIn(item.html, url && url.replaceAll('&', '&amp;')),
      text: this.hideIn(item.text, url),
      imageUrl: hide(item.imageUrl),
      pdfUrl: hide(item.pdfUrl),
      enclosures: item.enclosures.map((enclosure) => ({ ...enclosure, url: this.hideIn(enclosure.url) })),
    };
  }

  private withoutLongParameters(link: string): string {
    if (this.longParameters.length === 0) return link;
    return link.replace(/\?([^#]*)/, (_, query: string) => {
      const separator = query.includes('&amp;') ? '&amp;' : '&';
      const parameters = query.split(separator);
      const kept = parameters.filter((parameter) => !this.longParameters.includes(unescape(parameter)));
      return kept.length > 0 ? `?${kept.join(separator)}` : '';
    });
  }
}
