// Which of a page's links a crawl follows, and as what.
import { unescape } from 'node:querystring';
import type { PageLink, Survey } from '../../../text/listing/survey.js';
import { readsAsHeadline, type Teaser } from '../../../text/listing/teasers.js';
import { cleanAddress, isCalendar, isDatePage, isIndexPage, isServicePage } from './addresses.js';
import type { CrawlerConfig } from './config.js';
import type { Target } from './frontier.js';
import { findPaging } from './paging.js';
import type { SitemapEntry } from './sitemaps.js';

const MAX_TURNS = 10;
const MAX_LINKS = 5000;

/** A heading of a word or two over other teasers, with an address to match. */
function namesSection({ headline, url, brief }: Teaser): boolean {
  return !brief && headline.split(' ').length <= 2 && !/\d|-.*-/.test(unescape(new URL(url).pathname));
}

/** Without the ones that announce a section, a tag, an author or the site itself. */
export function storyTeasers({ teasers }: Pick<Survey, 'teasers'>): Teaser[] {
  return teasers
    .filter(({ url, headline }) => !isServicePage(url, headline) && !isIndexPage(url))
    .filter((teaser) => !namesSection(teaser))
    .map((teaser) => ({ ...teaser, related: teaser.related.filter(({ url }) => !isIndexPage(url)) }));
}

function roleOf({ url, text, rel, isInMenu }: PageLink, from: Target): Target['role'] | null {
  if (/\bnofollow\b/.test(rel) || isServicePage(url, text)) return null;
  if (isIndexPage(url) || /\b(?:tag|author)\b/.test(rel)) return 'listing';
  if (readsAsHeadline(text) && !isInMenu) return 'unknown';
  if (isCalendar(url)) return null;
  // One month leads to the next for ever.
  if (isDatePage(url)) return isDatePage(from.url) ? null : 'listing';
  return isInMenu ? 'listing' : 'unknown';
}

export function sitemapTarget({ url: written, news }: SitemapEntry, { depth }: CrawlerConfig): Target | [] {
  const url = cleanAddress(written, null);
  if (!url) return [];
  if (!news && (isServicePage(url) || isIndexPage(url) || isCalendar(url) || isDatePage(url))) return [];
  return { url, role: news ? 'story' : 'unknown', depth, news };
}

/** `next` is the following page of the same list. */
export function linksToFollow(
  survey: Survey,
  from: Target,
  { mode, depth: maxDepth }: CrawlerConfig,
): { targets: Target[]; next?: Target } {
  const paging = findPaging(survey.links, from.url);
  const depth = from.depth + 1;
  const teasers = new Map(storyTeasers(survey).map((teaser) => [teaser.url, teaser]));
  const seeAlso = new Map(
    [...teasers.values()].flatMap(({ related }) => related.map(({ url, title }) => [url, title] as const)),
  );
  const targets = survey.links.slice(0, MAX_LINKS).flatMap((link): Target | [] => {
    const { url } = link;
    const role = paging.pages.has(url) ? null : roleOf(link, from);
    if (!role) return [];
    if (mode === 'blocks') return depth <= maxDepth ? { url, role: 'listing', depth } : [];
    if (role === 'listing') return depth <= maxDepth ? { url, role, depth } : [];
    const teaser = teasers.get(url);
    const headline = teaser?.headline ?? seeAlso.get(url) ?? '';
    return { url, role: readsAsHeadline(headline) ? 'story' : role, depth, teaser };
  });
  const turns = (from.turns ?? 0) + 1;
  if (!paging.next || turns > MAX_TURNS || isCalendar(paging.next) || isDatePage(paging.next)) {
    return { targets };
  }
  // "Next" may also lead from one story to another, which only its page can tell.
  const role = mode === 'two-levels' && !paging.isNumbered ? 'unknown' : 'listing';
  return { targets, next: { url: paging.next, role, depth: from.depth, turns } };
}
