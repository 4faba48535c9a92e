import { toSingleLine } from '../text/html/characters.js';
import type { Adapter, ParsedDocument } from './adapter.js';
import { builtInAdapters } from './adapters/index.js';
import { completePublication } from './complete-publication.js';
import type { WebDocument } from './connection.js';
import { readFeed } from './feeds/read-feed.js';
import { readListing } from './files/read-listing.js';
import { isHtmlPage } from './pages/page.js';
import { readArticlePage } from './pages/read-article.js';
import type { Publication } from './publication.js';
import { SourceError } from './source-error.js';

export interface ReadOptions {
  /** Where the document came from; relative links resolve against it. */
  url: string;
  contentType?: string;
  /** The name of the adapter whose parser is to read it. */
  adapter?: string;
}

const MAX_MEGABYTES = 200;

function readAsArticle(document: WebDocument): ParsedDocument {
  const article = readArticlePage(document);
  return { title: article.title, items: [article] };
}

function parse(document: WebDocument, name: string | undefined, adapters: Adapter[]): ParsedDocument {
  if (name === undefined) return isHtmlPage(document) ? readAsArticle(document) : readFeed(document);
  const adapter = adapters.find((known) => known.name === name);
  if (adapter) return adapter.parser.parse(document);
  const names = adapters.map((known) => known.name).join(', ');
  throw new SourceError('UNREADABLE', `There is no adapter named "${name}". The adapters are: ${names}.`);
}

/** Reads one reply, with no database and no network: a feed gives its entries, a page its one article. */
export async function readDocument(
  bytes: Uint8Array,
  { url, contentType, adapter }: ReadOptions,
  adapters: Adapter[] = builtInAdapters,
): Promise<{ title: string | null; items: Publication[] }> {
  if (bytes.length > MAX_MEGABYTES * 2 ** 20) {
    throw new SourceError('TOO_LARGE', `The document is larger than ${MAX_MEGABYTES} MB.`);
  }
  const document = { url, bytes, contentType };
  const listing = adapter === undefined ? await readListing(document) : null;
  const { title, items } = listing ?? parse(document, adapter, adapters);
  return {
    title: toSingleLine(title ?? '') || null,
    items: items.map((item) => completePublication(item, url)),
  };
}
