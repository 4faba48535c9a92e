import { hash } from 'node:crypto';
import { resolveWebLink } from '../../text/html/links.js';
import type { Visit } from '../adapter.js';
import { requireSuccess } from '../adapters/require-success.js';
import { completePublication } from '../complete-publication.js';
import type { KnownAddress, LedgerEntry } from '../ledger.js';
import type { ArticleSelectors } from '../pages/article-selectors.js';
import { fetchPage, readStory, retryTime } from '../pages/fetch-page.js';
import { isHtmlPage, readPage } from '../pages/page.js';
import type { RawPublication } from '../publication.js';
import { SourceError } from '../source-error.js';

interface Note {
  /** Of the entry as the feed gave it. */
  version: string;
  /** What is stored for it. Unknown when the article is older than the note. */
  stored?: 'feed' | 'page';
  failures: number;
  /** Set while its page is still to be read. */
  dueAt?: number;
}

export interface FullTexts {
  /** The entries to store. One whose stored text is better than the feed's is left out. */
  items: RawPublication[];
  /** To be saved once the items are stored. */
  notes: LedgerEntry<Note>[];
  /** When the feed should be read again although it has not changed. */
  dueAt?: number;
}

type FullTextVisit = Visit<{ selectors?: ArticleSelectors }>;

const PAGES_PER_RUN = 50;
const PAGES_IN_PREVIEW = 3;

/** Null when the page has nothing to add, as with a podcast's file or a comic. */
async function withPageText(
  visit: FullTextVisit,
  entry: RawPublication,
  url: string,
): Promise<RawPublication | null> {
  const reply = requireSuccess(await fetchPage(visit, url));
  if (!isHtmlPage(reply)) return null;
  if (new URL(reply.url).pathname === '/' && new URL(url).pathname !== '/' && !reply.url.includes('?')) {
    throw new SourceError('BAD_REPLY', 'The entry leads to the front page.');
  }
  const { selectors } = visit.config;
  const { article, text } = readStory(readPage(reply), selectors);
  if (text === '') throw new SourceError('UNREADABLE', 'The page has no text.');
  const own = completePublication(entry, url);
  if (!selectors?.body && !selectors?.remove && text.length < own.text.length) return null;

  // The feed knows its entry best, unless a selector says where to look.
  const page = completePublication(article, reply.url);
  const dated = page.publishedAt && (selectors?.date || !own.publishedAt) ? page : own;
  const signed = page.byline && (selectors?.byline || !own.byline) ? page : own;
  return {
    ...entry,
    title: (selectors?.title ? page.title : own.title) || own.title || page.title,
    publishedAt: dated.publishedAt,
    datePrecision: dated.datePrecision,
    authors: signed.authors,
    byline: signed.byline,
    imageUrl: entry.imageUrl ?? page.imageUrl,
    language: entry.language ?? page.language,
    html: page.html,
    text: null,
  };
}

/** Each entry's page; null where several entries share one, since it is then the text of none. */
function pagesOf(entries: RawPublication[], feedUrl: string): (string | null)[] {
  const urls = entries.map(
    (entry) => resolveWebLink(entry.url, entry.baseUrl ?? feedUrl)?.split('#')[0] ?? null,
  );
  const titles = new Map<string | null, Set<unknown>>();
  urls.forEach((url, at) => titles.set(url, (titles.get(url) ?? new Set()).add(entries[at]?.title)));
  return urls.map((url) => (titles.get(url)?.size === 1 ? url : null));
}

function noteFor(entry: RawPublication, { note, isStored }: KnownAddress<Note>): Note {
  // Dates are left out: some feeds stamp every entry with the time of the request.
  const version = hash('sha1', JSON.stringify([entry.title, entry.html, entry.text]), 'base64');
  if (note?.version === version) return note;
  const storedBefore = isStored ? undefined : 'feed';
  return { version, stored: note ? note.stored : storedBefore, failures: 0, dueAt: 0 };
}

/** Reads the pages of the entries that are new or changed, or whose pages failed before. */
export async function addFullTexts(
  visit: FullTextVisit,
  entries: RawPublication[],
  feedUrl: string,
): Promise<FullTexts> {
  const urls = pagesOf(entries, feedUrl);
  const known = await visit.ledger.find<Note>(urls.map((url) => url ?? ''));
  const result: FullTexts = { items: [], notes: [] };
  const done = new Set<string>();
  const busyHosts = new Map<string, SourceError>();
  let pagesLeft = visit.isPreview ? PAGES_IN_PREVIEW : PAGES_PER_RUN;

  for (const [at, entry] of entries.entries()) {
    const [url, before] = [urls[at], known[at]];
    if (!url || !before) {
      result.items.push(entry);
      continue;
    }
    if (done.has(url)) continue;
    done.add(url);
    let note = noteFor(entry, before);
    let full: RawPublication | null = null;
    const { host } = new URL(url);
    const isDue = note.dueAt !== undefined && note.dueAt <= visit.startedAt.getTime();
    const busy = busyHosts.get(host);
    if (isDue && busy) note = { ...note, dueAt: retryTime(visit, 1, busy) };
    else if (isDue && pagesLeft > 0 && visit.timeLeftMs() > 0) {
      pagesLeft -= 1;
      try {
        full = await withPageText(visit, entry, url);
        note = { version: note.version, stored: full ? 'page' : note.stored, failures: 0 };
      } catch (error) {
        visit.signal.throwIfAborted();
        if (error instanceof SourceError && error.fault === 'RATE_LIMITED') busyHosts.set(host, error);
        note = { ...note, failures: note.failures + 1, dueAt: retryTime(visit, note.failures + 1, error) };
      }
    }
    if (full || note.stored === 'feed') result.items.push(full ?? entry);
    if (note !== before.note) result.notes.push({ address: url, note });
    if (note.dueAt !== undefined) result.dueAt = Math.min(result.dueAt ?? Infinity, note.dueAt);
  }
  return result;
}
