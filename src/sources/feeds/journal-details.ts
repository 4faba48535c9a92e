import { sanitizeHtml } from '../../text/html/sanitize.js';
import { readDate } from '../dates/read-date.js';
import type { RawPublication } from '../publication.js';

/** Elsevier's journal feeds give the date, journal and authors only as labelled lines of the description. */
export function addJournalDetails(entry: RawPublication): RawPublication {
  if (entry.publishedAt || !entry.html?.includes('Publication date:')) return entry;
  const lines = sanitizeHtml(entry.html, null).text.split('\n');
  const after = (label: string): string | undefined =>
    lines.find((line) => line.startsWith(label))?.slice(label.length);
  return {
    ...entry,
    ...readDate(after('Publication date:')?.replace('Available online', '')),
    venue: entry.venue ?? after('Source:')?.split(', Volume')[0],
    authors: after('Author(s):')?.split(',') ?? entry.authors,
  };
}
