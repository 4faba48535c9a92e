import { findWall } from '../../../text/extraction/walls.js';
import { surveyPage, type Survey } from '../../../text/listing/survey.js';
import type { WebReply } from '../../connection.js';
import { readPage, textIn, type Page } from '../../pages/page.js';
import { SourceError } from '../../source-error.js';
import { cleanAddress, isInScope, pageKey } from './addresses.js';
import type { CrawlerConfig } from './config.js';
import { pageRules } from './polite-fetcher.js';

export interface OpenPage {
  page: Page;
  survey: Survey;
  /** The address behind an `href`; null unless it leads to another page that the crawl may read. */
  resolve: (href: string) => string | null;
  mayKeep: boolean;
  mayFollow: boolean;
}

/** The part of the web that a crawl keeps to. */
export class Site {
  /** The start pages, and where they redirect to. */
  readonly starts: URL[] = [];
  private readonly startKeys = new Set<string>();

  constructor(
    startUrls: string[],
    private readonly scope: CrawlerConfig['scope'],
  ) {
    for (const url of startUrls) this.addStart(url);
  }

  addStart(url: string): void {
    this.starts.push(new URL(url));
    this.startKeys.add(pageKey(cleanAddress(url, null) ?? url));
  }

  /** In scope, and not a start page. */
  isWanted(url: string): boolean {
    return isInScope(url, this.starts, this.scope) && !this.startKeys.has(pageKey(url));
  }

  open(reply: WebReply): OpenPage {
    const page = readPage({ ...reply, url: cleanAddress(reply.url, null) ?? reply.url });
    return { page, ...surveyLinks(page, (url) => this.isWanted(url)), ...pageRules(page, reply) };
  }
}

export function surveyLinks(
  page: Page,
  isWanted: (url: string) => boolean,
): Pick<OpenPage, 'survey' | 'resolve'> {
  const ownKey = pageKey(page.url);
  const resolve = (href: string): string | null => {
    const url = cleanAddress(href, page.baseUrl);
    return url && isWanted(url) && pageKey(url) !== ownKey ? url : null;
  };
  return { resolve, survey: surveyPage(page.elements, page.baseUrl, resolve) };
}

/** For a page that has shown neither a story nor a list. */
export function requireNoWall({ elements }: Page): void {
  const textOf = (tag: string): string => textIn(elements.find((element) => element.tagName === tag)) ?? '';
  const wall = findWall(elements, textOf('title'), textOf('body'));
  if (wall) throw new SourceError('BLOCKED', `The site showed a ${wall} page.`);
}
