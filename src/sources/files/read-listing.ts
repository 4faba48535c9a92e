import type { ParsedDocument } from '../adapter.js';
import type { WebDocument } from '../connection.js';
import { decodeText } from '../formats/decode-text.js';
import { isHtmlPage } from '../pages/page.js';
import { SourceError } from '../source-error.js';
import { detectFormat } from './detect-format.js';
import { readOpml } from './opml.js';
import type { FileRow } from './rows.js';

const SNIFFED_BYTES = 16_384;

/** The entries of a bibliography or the feeds of an OPML file; null for any other document. */
export async function readListing(document: WebDocument): Promise<ParsedDocument | null> {
  const head = decodeText({ ...document, bytes: document.bytes.subarray(0, SNIFFED_BYTES) });
  const format = detectFormat(head.replace(/\r\n?/g, '\n'));
  if (format === 'OPML') {
    const { title, rows } = readOpml(decodeText(document));
    const feeds = rows.flatMap((row) => ('feed' in row ? row.feed : []));
    return {
      title,
      items: feeds.map(({ categories, ...item }) => ({ ...item, tags: categories.flat() })),
    };
  }
  if (format !== 'BIBTEX' && format !== 'RIS') return null;
  // Servers label these downloads as anything, so only a page's own tags count.
  if (isHtmlPage({ ...document, contentType: undefined })) return null;
  // Its libraries take a while to load, and most documents are feeds.
  const { readFile } = await import('./read-file.js');
  const rows: FileRow[] = [];
  for await (const row of readFile({ name: '', open: () => [document.bytes] })) rows.push(row);
  const items = rows.flatMap((row) => ('publication' in row ? row.publication : []));
  const bad = rows.find((row) => 'problem' in row);
  if (bad && items.length === 0) throw new SourceError('UNREADABLE', `Line ${bad.line}: ${bad.problem}`);
  return { items };
}
