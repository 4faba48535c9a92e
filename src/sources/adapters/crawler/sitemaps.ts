import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { resolveWebLink } from '../../../text/html/links.js';
import type { Visit } from '../../adapter.js';
import type { WebReply } from '../../connection.js';
import { readDate } from '../../dates/read-date.js';
import { decodeText } from '../../formats/decode-text.js';
import { elementsOf, localNameOf, readXml, textOf, type XmlElement } from '../../formats/xml.js';
import { endsRun, type PoliteFetcher } from './polite-fetcher.js';

export interface SitemapEntry {
  url: string;
  /** In milliseconds since 1970; 0 when it is not given. */
  changedAt: number;
  /** From a news sitemap. */
  news?: { title?: string; published?: string };
}

const FILES_PER_RUN = 25;
/** The protocol's own limit. */
const MAX_BYTES = 50 * 1024 * 1024;

function readEntry(element: XmlElement, baseUrl: string): SitemapEntry | [] {
  const field = (parent: XmlElement | undefined, name: string): string | undefined =>
    textOf(elementsOf(parent, name)[0]);
  const url = resolveWebLink(field(element, 'loc'), baseUrl);
  if (!url) return [];
  const [marked] = elementsOf(element, 'news');
  const news = marked && { title: field(marked, 'title'), published: field(marked, 'publication_date') };
  const changedAt = readDate(news?.published ?? field(element, 'lastmod'))?.publishedAt.getTime() ?? 0;
  return { url, changedAt, news };
}

/** The newest entries first. */
async function readSitemap(reply: WebReply): Promise<{ isIndex: boolean; entries: SitemapEntry[] }> {
  const isGzip = reply.bytes[0] === 0x1f && reply.bytes[1] === 0x8b;
  const bytes = isGzip ? await promisify(gunzip)(reply.bytes, { maxOutputLength: MAX_BYTES }) : reply.bytes;
  const text = decodeText({ ...reply, bytes });
  if (/^\s*http/.test(text)) {
    const urls = text.split('\n').flatMap((line) => resolveWebLink(line, null) ?? []);
    return { isIndex: false, entries: urls.map((url) => ({ url, changedAt: 0 })) };
  }
  const root = readXml(text, reply.url);
  const entries = elementsOf(root).flatMap((element) => readEntry(element, reply.url));
  const isIndex = root !== undefined && localNameOf(root) === 'sitemapindex';
  return { isIndex, entries: entries.sort((a, b) => b.changedAt - a.changedAt) };
}

/** The entries of each of a site's sitemaps. A file that was gone through is passed over until its date changes. */
export async function* listSitemaps(
  visit: Visit,
  fetcher: PoliteFetcher,
  site: string,
): AsyncIterable<SitemapEntry[]> {
  const links = await fetcher.sitemapsOf(site).catch(() => null);
  // A site whose rules cannot be read has been reported with its start page.
  if (!links) return;
  const announced = links.flatMap((link) => resolveWebLink(link, site) ?? []);
  const newsFirst = announced.sort((a, b) => Number(/news[^/]*$/.test(b)) - Number(/news[^/]*$/.test(a)));
  const roots = announced.length > 0 ? newsFirst : [new URL('/sitemap.xml', site).href];
  let pending: SitemapEntry[] = roots.map((url) => ({ url, changedAt: 0 }));
  const opened = new Set<string>();

  for (let file = pending.shift(); file && opened.size < FILES_PER_RUN; file = pending.shift()) {
    if (opened.has(file.url)) continue;
    opened.add(file.url);
    const sitemap = await fetcher
      .fetch(file.url)
      .then((reply) => reply && readSitemap(reply))
      .catch((error: unknown) => {
        visit.signal.throwIfAborted();
        if (endsRun(error)) throw error;
        // Most sites have no sitemap, and the crawl does not depend on one.
        return null;
      });
    if (!sitemap) continue;
    if (sitemap.isIndex) {
      const known = await visit.ledger.find<FileNote>(sitemap.entries.map(({ url }) => url));
      const noted = sitemap.entries.map((entry, at) => ({ entry, note: known[at]?.note }));
      const unread = noted.filter(
        ({ entry, note }) => !entry.changedAt || note?.changedAt !== entry.changedAt || isFresh(entry, visit),
      );
      // Files without a date take turns.
      unread.sort(
        (a, b) => b.entry.changedAt - a.entry.changedAt || (a.note?.readAt ?? 0) - (b.note?.readAt ?? 0),
      );
      pending = [...pending, ...unread.map(({ entry }) => entry)];
    } else {
      yield sitemap.entries;
      const note = { changedAt: file.changedAt, readAt: visit.startedAt.getTime() };
      await visit.ledger.save<FileNote>([{ address: file.url, note }]);
    }
  }
}

interface FileNote {
  changedAt: number;
  readAt: number;
}

/** A date without a time stays the same all day, while the file grows. */
function isFresh({ changedAt }: SitemapEntry, { startedAt }: Visit): boolean {
  return startedAt.getTime() - changedAt < 2 * 86_400_000;
}
