import type { ParsedDocument } from '../adapter.js';
import type { WebDocument } from '../connection.js';
import { decodeText } from '../formats/decode-text.js';
import { parseJson } from '../formats/json.js';
import { readXml } from '../formats/xml.js';
import { isHtmlPage } from '../pages/page.js';
import { SourceError } from '../source-error.js';
import { readJsonFeed } from './json-feed.js';
import { rebaseOnSite } from './rebase-on-site.js';
import { isFeedRoot, readXmlFeed } from './xml-feed.js';

/** Reads a feed of any format. The content decides which, since servers label feeds as anything. */
export function readFeed(document: WebDocument): ParsedDocument {
  return readAnyFeed(document, { hidesAddress: false });
}

/** As `readFeed`, but no link inherits the path or query of the feed's address, which may be its key. */
export function readSourceFeed(document: WebDocument): ParsedDocument {
  return readAnyFeed(document, { hidesAddress: true });
}

function readAnyFeed(document: WebDocument, { hidesAddress }: { hidesAddress: boolean }): ParsedDocument {
  const text = decodeText(document).trimStart();
  if (text === '') throw new SourceError('UNREADABLE', 'The document is empty.');
  if (text.startsWith('{') || text.startsWith('[')) return readJsonFeed(parseJson(text));

  const root = readXml(text, hidesAddress ? new URL('/', document.url).href : document.url);
  if (root && isFeedRoot(root)) {
    if (hidesAddress) rebaseOnSite(root, document.url);
    return readXmlFeed(root);
  }
  if (isHtmlPage(document)) throw new SourceError('UNREADABLE', 'The document is an HTML page, not a feed.');
  if (root && text.startsWith('<')) {
    throw new SourceError(
      'UNREADABLE',
      `The document is XML, but not a feed: its root is <${root.name.slice(0, 40)}>.`,
    );
  }
  throw new SourceError('UNREADABLE', 'The document is not a feed: it is neither XML nor JSON.');
}
