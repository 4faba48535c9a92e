import { createRequire } from 'node:module';
import type { Visit } from '../../adapter.js';
import type { WebReply } from '../../connection.js';
import { fetchPage } from '../../pages/fetch-page.js';
import { attributeIn, type Page } from '../../pages/page.js';
import { SourceError } from '../../source-error.js';
import { failureOfStatus, requireSuccess } from '../require-success.js';

interface Robots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
  getSitemaps(): string[];
}

// The package's own declarations do not describe its CommonJS export.
const parseRobots = createRequire(import.meta.url)('robots-parser') as (url: string, text: string) => Robots;

const AGENT = 'gleaner';
const MAX_ROBOTS_BYTES = 512 * 1024;
const MAX_REDIRECTS = 10;

/** Thrown in place of a request that the run has no time left for. */
export class OutOfTime extends Error {}

/** Whether the run must stop fetching, where any other failure costs only its own page. */
export function endsRun(error: unknown): boolean {
  return error instanceof OutOfTime || (error instanceof SourceError && error.fault === 'RATE_LIMITED');
}

/** Fetches for one run, within each site's robots rules and crawl delay. */
export class PoliteFetcher {
  private readonly robots = new Map<string, Promise<Robots>>();

  constructor(private readonly visit: Visit) {}

  async sitemapsOf(url: string): Promise<string[]> {
    return (await this.robotsFor(url)).getSitemaps();
  }

  async allows(url: string): Promise<boolean> {
    return !(await this.robotsFor(url)).isDisallowed(url, AGENT);
  }

  /** Null when the rules forbid the address or one that it redirects to, or `mayGoTo` declines the latter. */
  async fetch(address: string, mayGoTo?: (url: string) => Promise<boolean>): Promise<WebReply | null> {
    const visited: string[] = [];
    for (let url = address; ;) {
      if (!(await this.allows(url))) return null;
      const minIntervalMs = ((await this.robotsFor(url)).getCrawlDelay(AGENT) ?? 0) * 1000;
      if (minIntervalMs >= this.visit.timeLeftMs()) throw new OutOfTime();
      // A chain that returns to an address wants its cookies back, which the connection sees to.
      const followRedirects = visited.includes(url);
      const reply = await fetchPage(this.visit, url, { minIntervalMs, followRedirects });
      const { location } = reply.headers;
      if (reply.status < 300 || reply.status > 399 || !location || followRedirects) {
        return requireSuccess(reply);
      }

      // Header values arrive as one character per byte.
      const target = URL.parse(Buffer.from(location, 'latin1').toString(), reply.url);
      if (!target?.protocol.startsWith('http') || visited.push(url) > MAX_REDIRECTS) {
        throw new SourceError('BAD_REPLY', 'The page redirects too often, or to no web address.');
      }
      url = target.href;
      if (mayGoTo && !(await mayGoTo(url))) return null;
    }
  }

  private robotsFor(url: string): Promise<Robots> {
    const { origin } = new URL(url);
    const robots = this.robots.get(origin) ?? this.readRobots(`${origin}/robots.txt`);
    this.robots.set(origin, robots);
    return robots;
  }

  /** RFC 9309: a missing file allows everything, and one that cannot be had forbids everything. */
  private async readRobots(url: string): Promise<Robots> {
    const reply = await fetchPage(this.visit, url, { headers: { accept: 'text/plain, */*;q=0.5' } });
    if (reply.status >= 300 && reply.status < 500 && reply.status !== 429) return parseRobots(url, '');
    const failure = failureOfStatus(reply);
    if (failure) {
      const message = `robots.txt cannot be read, so the site is left alone. ${failure.message}`;
      throw new SourceError(failure.fault, message, { retryAt: failure.retryAt });
    }
    return parseRobots(url, new TextDecoder().decode(reply.bytes.subarray(0, MAX_ROBOTS_BYTES)));
  }
}

/** What the page's `robots` tags and `X-Robots-Tag` header allow. */
export function pageRules(page: Page, reply: WebReply): { mayKeep: boolean; mayFollow: boolean } {
  const words = page.elements.flatMap((element) => {
    const name = element.tagName === 'meta' && attributeIn(element, 'name')?.toLowerCase();
    if (name !== 'robots' && name !== AGENT) return [];
    const content = attributeIn(element, 'content')?.toLowerCase() ?? '';
    return content.split(/[\s,]+/).filter((_, at, all) => !all[at - 1]?.endsWith(':'));
  });
  // In the header, "name:" gives the rules after it to one crawler.
  let agent = AGENT;
  for (const rule of reply.headers['x-robots-tag']?.toLowerCase().split(',') ?? []) {
    const [first = '', second] = rule.split(':').map((part) => part.trim());
    if (/^max-|^unavailable_after/.test(first)) continue;
    if (second !== undefined) agent = first;
    if (agent === AGENT) words.push(second ?? first);
  }
  const lacks = (word: string): boolean => !words.includes(word) && !words.includes('none');
  return { mayKeep: lacks('noindex'), mayFollow: lacks('nofollow') };
}
