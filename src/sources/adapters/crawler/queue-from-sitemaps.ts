import { chunk } from 'es-toolkit/array';
import type { Visit } from '../../adapter.js';
import { cleanAddress, isCalendar, isDatePage, isIndexPage, isServicePage } from './addresses.js';
import type { CrawlerConfig } from './config.js';
import type { Frontier, Target } from './frontier.js';
import type { PoliteFetcher } from './polite-fetcher.js';
import type { Site } from './site.js';
import { listSitemaps, type SitemapEntry } from './sitemaps.js';

const BATCH_SIZE = 1000;

/** Queues the newest pages that the crawl has not met, up to `room` of them. */
export async function queueFromSitemaps(
  visit: Visit<CrawlerConfig>,
  { fetcher, frontier, site }: { fetcher: PoliteFetcher; frontier: Frontier; site: Site },
  room: number,
): Promise<void> {
  function targetOf({ url: written, news }: SitemapEntry): Target | [] {
    const url = cleanAddress(written, null);
    if (!url || !site.isWanted(url)) return [];
    if (!news && (isServicePage(url) || isIndexPage(url) || isCalendar(url) || isDatePage(url))) return [];
    return { url, role: news ? 'story' : 'unknown', depth: visit.config.depth, news };
  }

  let left = room;
  for (const origin of new Set(site.starts.map((start) => start.origin))) {
    if (left <= 0) return;
    // A site whose rules cannot be read has been reported with its start page.
    if (!(await fetcher.sitemapsOf(origin).catch(() => null))) continue;
    for await (const entries of listSitemaps(visit, fetcher, origin)) {
      for (const batch of chunk(entries, BATCH_SIZE)) {
        const targets = batch.flatMap(targetOf);
        const known = await frontier.lookUp(targets.map(({ url }) => url));
        const unseen = targets.filter((_, at) => !known[at]?.note && !known[at]?.isStored).slice(0, left);
        await frontier.add(unseen);
        left -= unseen.length;
        if (left <= 0) return;
      }
    }
  }
}
