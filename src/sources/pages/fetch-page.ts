// What the crawler and a feed's full text share: asking for a page, reading its story, and when to ask again.
import { findWall } from '../../text/extraction/walls.js';
import type { Visit } from '../adapter.js';
import { completePublication } from '../complete-publication.js';
import type { WebReply, WebRequest } from '../connection.js';
import type { RawPublication } from '../publication.js';
import { SourceError } from '../source-error.js';
import type { ArticleSelectors } from './article-selectors.js';
import type { Page } from './page.js';
import { readArticleIn } from './read-article.js';

const ACCEPT = 'text/html, application/xhtml+xml, */*;q=0.5';
const HOURS_BEFORE_RETRY = [0, 0, 1, 6, 24, 72, 168];

/** A login in the source's address goes with requests to that origin, and to no other. */
export function fetchPage(visit: Visit, address: string, request: WebRequest = {}): Promise<WebReply> {
  const url = new URL(address);
  const { origin, username, password } = new URL(visit.url);
  if (url.origin === origin && !url.username) Object.assign(url, { username, password });
  return visit.connection.connect(url.href, {
    headers: { accept: ACCEPT },
    signal: visit.signal,
    ...request,
  });
}

/** The page's article and its plain text. Throws for a page that stands in the way of one. */
export function readStory(
  page: Page,
  selectors?: ArticleSelectors,
): { article: RawPublication; text: string } {
  const article = readArticleIn(page, { selectors });
  const { title, text } = completePublication(article, page.url);
  const wall = findWall(page.elements, title, text);
  if (wall) throw new SourceError('BLOCKED', `The site showed a ${wall} page in place of the article.`);
  return { article, text };
}

/** When a page that has failed so many times in a row may be asked for again: never within the same run. */
export function retryTime({ startedAt }: Visit, failures: number, error: unknown): number {
  const hours = HOURS_BEFORE_RETRY[Math.min(failures, HOURS_BEFORE_RETRY.length) - 1] ?? 0;
  const askedFor = error instanceof SourceError ? (error.retryAt?.getTime() ?? 0) : 0;
  return Math.max(startedAt.getTime() + hours * 3_600_000 + 1, askedFor);
}
