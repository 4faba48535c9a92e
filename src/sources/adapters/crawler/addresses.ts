// What can be told from an address alone.
import { unescape } from 'node:querystring';
import { anyOf } from '../../../text/any-of.js';
import { canonicalUrl, TRACKING_PARAMETER } from '../../../text/html/canonical-url.js';
import { resolveWebLink } from '../../../text/html/links.js';
import type { CrawlerConfig } from './config.js';

const MAX_LENGTH = 2000;
const MAX_SEGMENTS = 15;
const SESSION =
  /^(?:\w*sess(?:ion)?_?(?:id|key)?|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=|^s=[\da-f]{32}$/i;
const ANOTHER_VIEW = /^(?:sort|sortby|order|orderby|print|share|replytocom|ref|referrer)=/i;
const FILE_EXTENSIONS = anyOf`
  jpe?g | png | gif | webp | avif | svg | ico | css | js | json | xml | rss | atom | pdf | docx? | xlsx?
  pptx? | epub | zip | gz | rar | 7z | exe | dmg | apk | mp[34] | m4[av] | ogg | wav | avi | mov | webm
  ics | csv | txt
`;
const FILE = new RegExp(String.raw`\.${FILE_EXTENSIONS}$`, 'i');
const SERVICE_NAMES = anyOf`
  about(?: us| me| the site| this site)? | contacts?(?: us)? | privacy(?: policy)? | cookies? policy
  terms(?: of use| of service| and conditions)? | imprint | impressum | disclaimer | advertise(?: with us)?
  (?:log|sign) ?(?:in|out|up) | register | subscribe | newsletters? | search | cart | checkout | account
  feed | rss | wp login | pro nas | kontakty | про нас | про редакцію | редакційна політика
  (?:правила|умови) (?:користування|використання)(?: сайт(?:ом|у))? | про сайт | про проєкт | контакти
  реклама | вхід | увійти | пошук | політика конфіденційності | हमारे बारे में
  (?:हमसे )?(?:संपर्क|सम्पर्क)(?: करें)? | नियम (?:और|एवं|व) शर्तें | अस्वीकरण | विज्ञापन(?: दें)?
  गोपनीयता नीति | लॉग ?इन
`;
const SERVICE_NAME = new RegExp(`^${SERVICE_NAMES}$`, 'i');
const INDEX =
  /\/(?:tags?|authors?|users?|profiles?|avtor|теги?|автори?|टैग|लेखक)(?:\/[^/?]*)?\/?(?:\?|$)|[?&](?:tag|author)=/i;
const CALENDAR = /(?:^|[/?&_-])(?:[ck]alendar|календар|कैलेंडर)(?:$|[/?&=.])/i;
const DATE_ONLY =
  /\/(?:19|20)\d\d[/-]\d\d?(?:[/-]\d\d?)?(?:\/|\.html?)?(?:\?|$)|[?&](?:year|month|week|day|date)=/i;

/** `sid` is a session on most sites, but a story's number where nothing else in the address could be. */
function isSession(parameter: string, url: URL): boolean {
  if (!/^sid=/i.test(parameter)) return SESSION.test(parameter);
  return !/^sid=[\d/]+$/i.test(parameter) || !/\.(?:php|pl|cgi|aspx?)$/.test(url.pathname);
}

/** A link's address without login, fragment, session and tracking. Null for what cannot be a page. */
export function cleanAddress(link: string, baseUrl: string | null): string | null {
  const url = URL.parse(resolveWebLink(link, baseUrl) ?? '');
  if (!url || url.href.length > MAX_LENGTH || FILE.test(url.pathname)) return null;
  const segments = url.pathname.split('/').filter((segment) => /\D/.test(segment));
  // A relative link that is wrong adds the same folder again at every step.
  if (segments.length > MAX_SEGMENTS || segments.length - new Set(segments).size >= 2) return null;
  const query = url.search
    .slice(1)
    .split('&')
    .filter(
      (part) => part && !TRACKING_PARAMETER.test(part) && !ANOTHER_VIEW.test(part) && !isSession(part, url),
    )
    .join('&');
  const path = url.pathname.replace(/;(?:jsessionid|phpsessid|sid)=[^/]*/i, '');
  return `${url.origin}${path}${query && `?${query}`}`.replace(/%[\da-f]{2}/gi, (code) => code.toUpperCase());
}

/** The same for all links to one page. */
export function pageKey(url: string): string {
  return canonicalUrl(url.replace(/\/index\.(?:html?|php)$/, '/')).page;
}

/** Where the path spells out a headline, the query says only which link was clicked. */
export function withoutIdleQuery(url: string): string {
  return new URL(url).pathname.split('-').length > 3 ? url.replace(/\?.*/, '') : url;
}

function readablePath(url: string): string {
  const { pathname, search } = new URL(url);
  return unescape(pathname + search);
}

/** About, contact, login and such pages, told by their address or by the text of the link. */
export function isServicePage(url: string, label = ''): boolean {
  const [first = '', second = ''] = unescape(new URL(url).pathname).split('/').filter(Boolean);
  const isPrefix = /^(?:[a-z]{2}|pages?|info|site|users?)$/.test(first);
  const name = (isPrefix ? second : first).replace(/\.\w+$/, '').replace(/[-_]/g, ' ');
  return SERVICE_NAME.test(name) || SERVICE_NAME.test(label);
}

/** The page of a tag or an author. */
export function isIndexPage(url: string): boolean {
  return INDEX.test(readablePath(url));
}

export function isCalendar(url: string): boolean {
  return CALENDAR.test(readablePath(url));
}

/** The archive of a month or a day. */
export function isDatePage(url: string): boolean {
  return DATE_ONLY.test(readablePath(url));
}

/** The same for addresses that one template makes. */
export function shapeOf(url: string): string {
  return unescape(url)
    .replace(/=[^&]*/g, '=')
    .replace(/\d+/g, '0');
}

export function isInScope(address: string, starts: URL[], scope: CrawlerConfig['scope']): boolean {
  if (scope === 'any') return true;
  const siteOf = (url: URL): string => url.host.replace(/^www\./, '');
  const url = new URL(address);
  return starts.some((start) => {
    if (scope === 'subdomains') return `.${siteOf(url)}`.endsWith(`.${siteOf(start)}`);
    const folder = start.pathname.replace(/\/(?:[^/]*\.\w+)?$/, '');
    return siteOf(url) === siteOf(start) && (scope === 'site' || `${url.pathname}/`.startsWith(`${folder}/`));
  });
}
