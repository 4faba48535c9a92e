import { hash } from 'node:crypto';
import { chunk } from 'es-toolkit/array';
import { keywordMatcher } from '../../../text/listing/keywords.js';
import { isStory } from '../../../text/listing/survey.js';
import type { ParsedDocument, ReadDocument, Visit } from '../../adapter.js';
import { readDate } from '../../dates/read-date.js';
import { readStory } from '../../pages/fetch-page.js';
import { readMetadata } from '../../pages/metadata.js';
import { isHtmlPage } from '../../pages/page.js';
import { SourceError } from '../../source-error.js';
import { cleanAddress, isIndexPage, isServicePage, shapeOf, withoutIdleQuery } from './addresses.js';
import type { CrawlerConfig } from './config.js';
import { Frontier, type Job, type Target } from './frontier.js';
import { endsRun, OutOfTime, PoliteFetcher } from './polite-fetcher.js';
import { readBlocks } from './read-blocks.js';
import { linksToFollow, sitemapTarget, storyTeasers } from './read-links.js';
import { requireNoWall, Site, type OpenPage } from './site.js';
import { listSitemaps } from './sitemaps.js';

type Documents<Result = void> = AsyncGenerator<ReadDocument, Result>;

const PAGES_IN_PREVIEW = 8;
/** Of the budget, so that a site's many sections cannot keep its sitemaps from ever being read. */
const SITEMAP_SHARE = 0.25;
/** After this many pages of one shape with no story and no teaser, the rest are taken for a trap. */
const BARREN_PAGES = 20;
const SITEMAP_ENTRIES_AT_ONCE = 1000;

export function documentAt(url: string, parsed: ParsedDocument): ReadDocument {
  return { url, bytes: new Uint8Array(), parsed };
}

/** One run of a crawler source. A page leaves the frontier only after what it gave is stored. */
export class Crawl {
  private readonly config: CrawlerConfig;
  private readonly fetcher: PoliteFetcher;
  private readonly frontier: Frontier;
  private readonly matches: (text: string) => boolean;
  private readonly startUrls: string[];
  private readonly site: Site;
  private readonly barrenShapes = new Map<string, number>();
  private pagesLeft: number;

  constructor(private readonly visit: Visit<CrawlerConfig>) {
    this.config = visit.config;
    this.fetcher = new PoliteFetcher(visit);
    this.frontier = new Frontier(visit);
    this.matches = keywordMatcher(this.config.keywords);
    this.startUrls = [...new Set([visit.url, ...this.config.startUrls])];
    this.site = new Site(this.startUrls, this.config.scope);
    this.pagesLeft = Math.min(this.config.maxPages, visit.isPreview ? PAGES_IN_PREVIEW : Infinity);
  }

  async *run(): Documents {
    const usesSitemaps = this.config.sitemaps && this.config.mode === 'two-levels';
    try {
      yield* this.readStartPages();
      yield* this.readQueue(usesSitemaps ? Math.floor(this.pagesLeft * SITEMAP_SHARE) : 0);
      if (usesSitemaps) await this.queueFromSitemaps();
      yield* this.readQueue(0);
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
    }
  }

  /** The run fails only if none of them can be read. */
  private async *readStartPages(): Documents {
    const failures: unknown[] = [];
    for (const url of this.startUrls) {
      let opened;
      try {
        opened = await this.openStartPage(url);
      } catch (error) {
        if (failures.push(error) === this.startUrls.length) throw failures[0];
        yield this.failure(new URL(url).origin, error);
        continue;
      }
      const { page, survey } = opened;
      const { siteNames, titles } = readMetadata(page);
      const title = siteNames[0] ?? titles[0];
      const teasers = storyTeasers(survey);
      yield documentAt(page.url, { title, items: [], frontPage: { title, teasers } });
      yield* this.readListing(opened, { url: page.url, role: 'listing', depth: 0 });
    }
  }

  private async openStartPage(url: string): Promise<OpenPage> {
    this.pagesLeft -= 1;
    const reply = await this.fetcher.fetch(url).catch((error: unknown) => {
      if (!(error instanceof OutOfTime)) throw error;
      throw new SourceError('TIMED_OUT', "The site's crawl delay is longer than the time that is left.");
    });
    if (!reply) throw new SourceError('BLOCKED', "The site's robots.txt forbids the start page.");
    if (!isHtmlPage(reply)) {
      throw new SourceError(
        'UNREADABLE',
        'The start address gives no HTML page. For a feed, use the rss adapter.',
      );
    }
    this.site.addStart(reply.url);
    const opened = this.site.open(reply);
    if (opened.survey.teasers.length === 0 && opened.survey.listed === 0) requireNoWall(opened.page);
    return opened;
  }

  private async *readQueue(pagesToLeave: number): Documents {
    while (this.pagesLeft > pagesToLeave && this.visit.timeLeftMs() > 0) {
      const job = await this.frontier.next();
      if (!job) return;
      try {
        yield* this.readJob(job);
      } catch (error) {
        const report = this.failure(job.target.url, error);
        await this.frontier.postpone(job, error);
        yield report;
      }
    }
  }

  /** Queues the newest pages that the crawl has not met, as many as the run has room for. */
  private async queueFromSitemaps(): Promise<void> {
    let room = this.pagesLeft;
    for (const origin of new Set(this.site.starts.map((start) => start.origin))) {
      if (room <= 0) return;
      for await (const entries of listSitemaps(this.visit, this.fetcher, origin)) {
        for (const batch of chunk(entries, SITEMAP_ENTRIES_AT_ONCE)) {
          const targets = batch.flatMap((entry) => sitemapTarget(entry, this.config));
          const wanted = targets.filter(({ url }) => this.site.isWanted(url));
          room -= await this.frontier.addUnseen(wanted, room);
          if (room <= 0) return;
        }
      }
    }
  }

  /** Throws what must end the run, and reports the rest. */
  private failure(url: string, error: unknown): ReadDocument {
    this.visit.signal.throwIfAborted();
    if (endsRun(error)) throw error;
    const reason = error instanceof Error ? error.message : String(error);
    return documentAt(url, { items: [], failed: [{ url, reason }] });
  }

  private async *readJob(job: Job): Documents {
    const { target } = job;
    const shape = shapeOf(target.url);
    const barren = this.barrenShapes.get(shape) ?? 0;
    const isTrap = barren >= BARREN_PAGES && target.role !== 'story';
    if (isTrap || !(await this.fetcher.allows(target.url))) return this.frontier.setAside(job, false);
    // A run may have been killed between storing a story and noting that.
    if (await this.isDone(target, target.url)) return this.frontier.close([target.url]);

    this.pagesLeft -= 1;
    let isKnown = false;
    const reply = await this.fetcher.fetch(target.url, async (url) => {
      if (isServicePage(url)) throw new SourceError('BLOCKED', 'The page redirects to a login or the like.');
      const address = cleanAddress(url, null);
      isKnown = address === null || (await this.isDone(target, address));
      return address !== null && !isKnown && this.site.isWanted(address);
    });
    if (isKnown || (reply && !isHtmlPage(reply))) return this.frontier.close([target.url]);
    if (!reply) return this.frontier.setAside(job, false);

    const opened = this.site.open(reply);
    if (this.holdsStory(opened, target)) {
      this.barrenShapes.delete(shape);
      return yield* this.keepStory(opened, target);
    }
    if (target.role === 'story' && opened.survey.listed === 0) {
      requireNoWall(opened.page);
      throw new SourceError('UNREADABLE', 'The page has no text.');
    }
    const hadNews = yield* this.readListing(opened, { ...target, url: opened.page.url });
    this.barrenShapes.set(shape, opened.survey.teasers.length > 0 || this.isSplit(target) ? 0 : barren + 1);
    await this.frontier.setAside(job, hadNews);
  }

  private isSplit({ role }: Target): boolean {
    return this.config.mode === 'blocks' && role === 'listing';
  }

  /** A page that is split into blocks is read again, although items are stored at its address. */
  private async isDone(target: Target, url: string): Promise<boolean> {
    if (this.isSplit(target)) return false;
    return (await this.visit.ledger.find([url, withoutIdleQuery(url)])).some(({ isStored }) => isStored);
  }

  private holdsStory({ page, survey }: OpenPage, { role, teaser }: Target): boolean {
    if (role === 'listing') return false;
    if (this.config.mode === 'blocks') return true;
    const { date, titles } = readMetadata(page);
    // However many teasers surround it, a text under the headline that led here is that story.
    const isAsAnnounced =
      role === 'story' && teaser && titles.some((title) => title.includes(teaser.headline));
    return (isAsAnnounced && survey.prose >= 300) || isStory(survey, role === 'story' || Boolean(date));
  }

  private async *keepStory(opened: OpenPage, target: Target): Documents {
    const { page, survey, mayKeep, mayFollow } = opened;
    const { teaser, news } = target;
    const { article, text } = readStory(page, this.config.selectors);
    article.title ||= teaser?.headline ?? news?.title;
    article.imageUrl ??= teaser?.imageUrl;
    if (!article.publishedAt) Object.assign(article, readDate(news?.published));

    // The same story under yet another address, as a session id of an unknown name makes.
    const content = `content:${hash('sha1', `${article.title}\n${text}`)}`;
    const isOnTopic =
      this.config.mode === 'blocks' ||
      this.matches([article.title, teaser?.headline, teaser?.brief, text].join('\n'));
    const isKept = (await this.frontier.isNew(content)) && mayKeep && isOnTopic;
    if (isKept) {
      const related = survey.related.filter(({ url }) => !isIndexPage(url));
      yield documentAt(page.url, { items: [article], story: { link: target.url, teaser, related } });
    }
    // Nothing announced it as a story, so it may be the only way to the pages that it lists.
    const mayBeListing = target.role === 'unknown' && !teaser && survey.listed > 0;
    if (mayFollow && mayBeListing && target.depth <= this.config.depth) {
      await this.frontier.add(linksToFollow(survey, target, this.config).targets);
    }
    await this.frontier.close([target.url, page.url, ...(isKept ? [content] : [])]);
  }

  /** Says whether the page had anything new. */
  private async *readListing(opened: OpenPage, target: Target): Documents<boolean> {
    const { page, survey, resolve, mayKeep, mayFollow } = opened;
    if (target.depth > this.config.depth) return false;
    const { targets, next } = linksToFollow(survey, target, this.config);
    let hadNewBlocks = false;
    if (this.isSplit(target)) {
      if (survey.teasers.length === 0 && survey.prose < 200) requireNoWall(page);
      const { items, links } = readBlocks(page, this.config.keywords, resolve);
      if (mayKeep && items.length > 0) {
        yield documentAt(page.url, { items });
        const content = `content:${hash('sha1', items.map((item) => item.html).join())}`;
        hadNewBlocks = await this.frontier.isNew(content);
        await this.frontier.close([content]);
      }
      const followed = links.filter((url) => url !== next?.url && !isServicePage(url) && !isIndexPage(url));
      for (const url of followed) targets.push({ url, role: 'story', depth: target.depth });
    }
    if (!mayFollow) return hadNewBlocks;

    const { fresh, stored } = await this.frontier.add(targets);
    this.visit.unchangedItems = (this.visit.unchangedItems ?? 0) + stored;
    const hadNews = hadNewBlocks || fresh.some(({ role }) => role !== 'listing');
    // A first page may hold only what the front page had, so the second is read once whatever it gave.
    const isUnseen = next?.turns === 1 && (await this.frontier.isNew(next.url));
    if (next && (hadNews || isUnseen)) await this.frontier.add([next]);
    return hadNews;
  }
}
