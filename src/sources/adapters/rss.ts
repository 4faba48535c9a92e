import { createHash } from 'node:crypto';
import { z } from 'zod';
import { defineAdapter, type ReadDocument, type Visit } from '../adapter.js';
import type { WebReply } from '../connection.js';
import { listFeedCandidates } from '../feeds/discover-feeds.js';
import { addFullTexts } from '../feeds/full-text.js';
import { readFeed, readSourceFeed } from '../feeds/read-feed.js';
import { articleSelectorsSchema } from '../pages/article-selectors.js';
import { isHtmlPage } from '../pages/page.js';
import { SourceError } from '../source-error.js';
import { requireSuccess } from './require-success.js';

const ACCEPT =
  'application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8';
// Some servers answer 304 for ever, so their word is trusted for this long only.
const FULL_FETCH_EVERY_MS = 24 * 3_600_000;

const configSchema = z.strictObject({
  fullText: z.boolean().optional().describe("Whether to fetch each entry's page for its whole text."),
  selectors: articleSelectorsSchema
    .optional()
    .describe('CSS selectors that override extraction on those pages.'),
});

type FeedVisit = Visit<z.infer<typeof configSchema>>;

function conditionalHeaders({ url, memory, startedAt }: Visit): Record<string, string> {
  const { etag, lastModified, fetchedAt } = memory;
  const isRecent = startedAt.getTime() - Number(fetchedAt) < FULL_FETCH_EVERY_MS;
  const isDatedAhead = Date.parse(String(lastModified)) > startedAt.getTime();
  if (memory.feedUrl !== url || !isRecent || isDatedAhead) return {};
  return {
    ...(etag ? { 'if-none-match': String(etag) } : {}),
    ...(lastModified ? { 'if-modified-since': String(lastModified) } : {}),
  };
}

function fetchFeed(visit: Visit, url: string, headers?: Record<string, string>): Promise<WebReply> {
  return visit.connection.connect(url, { headers: { accept: ACCEPT, ...headers }, signal: visit.signal });
}

async function discoverFeed(visit: Visit, page: WebReply): Promise<WebReply> {
  let passingFault: SourceError | undefined;
  for (const url of listFeedCandidates(page)) {
    try {
      const reply = requireSuccess(await fetchFeed(visit, url));
      readFeed(reply);
      visit.url = reply.movedTo ?? url;
      return reply;
    } catch (error) {
      if (!(error instanceof SourceError) || error.fault === 'RATE_LIMITED' || visit.signal.aborted) {
        throw error;
      }
      if (['UNAVAILABLE', 'TIMED_OUT'].includes(error.fault)) passingFault ??= error;
    }
  }
  throw (
    passingFault ??
    new SourceError(
      'UNREADABLE',
      'The address gives an HTML page, not a feed, and no feed was found on the site.',
    )
  );
}

async function* withFullTexts(visit: FeedVisit, reply: WebReply): AsyncIterable<ReadDocument> {
  const feed = readSourceFeed(reply);
  const { items, notes, dueAt } = await addFullTexts(visit, feed.items, new URL('/', reply.url).href);
  visit.unchangedItems = feed.items.length - items.length;
  yield { ...reply, parsed: { ...feed, items } };
  await visit.ledger.save(notes);
  visit.memory.pagesDueAt = dueAt;
}

async function* read(visit: FeedVisit): AsyncIterable<ReadDocument> {
  const { memory } = visit;
  // Entries whose pages are still to be read make an unchanged feed worth reading.
  if (Number(memory.pagesDueAt) <= visit.startedAt.getTime()) {
    delete memory.fetchedAt;
    delete memory.bodyHash;
  }
  let reply = await fetchFeed(visit, visit.url, conditionalHeaders(visit));
  // A 304 from a feed that has never been read is a fault, not good news.
  if (reply.status === 304 && memory.bodyHash !== undefined) {
    visit.url = reply.movedTo ?? visit.url;
    memory.feedUrl = visit.url;
    memory.etag = reply.headers.etag ?? memory.etag;
    return;
  }
  requireSuccess(reply);
  if (!isHtmlPage(reply)) visit.url = reply.movedTo ?? visit.url;
  // A known feed that turns into a page is an outage or a login wall: its address must not be replaced.
  else if (memory.feedUrl !== visit.url) reply = await discoverFeed(visit, reply);

  const bodyHash = createHash('sha256').update(reply.bytes).digest('base64');
  if (bodyHash === memory.bodyHash) {
    memory.itemCount ??= readFeed(reply).items.length;
    visit.unchangedItems = Number(memory.itemCount);
  } else {
    delete memory.itemCount;
    if (visit.config.fullText) yield* withFullTexts(visit, reply);
    else yield { ...reply, parsed: readSourceFeed(reply) };
  }
  Object.assign(memory, {
    feedUrl: visit.url,
    etag: reply.headers.etag,
    lastModified: reply.headers['last-modified'],
    fetchedAt: visit.startedAt.getTime(),
    bodyHash,
  });
}

export const rssAdapter = defineAdapter({
  name: 'rss',
  description: "An RSS, Atom or JSON feed. Given a site's address, it finds the feed.",
  configSchema,
  source: { read },
  parser: { parse: readFeed },
});
