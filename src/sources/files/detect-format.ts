export type FileFormat = 'JSON_LINES' | 'JSON' | 'CSV' | 'BIBTEX' | 'RIS' | 'OPML' | 'FEED';

const FIRST_RECORD =
  /^[ \t\ufeff]*(?:(TY[^\S\n]{1,3}[-–][^\S\n]?[A-Z])|(@[a-z]+ *[{(][^,={}]{0,200}[,=])|(\{ *".*\},? *$))/im;

const LEADING_REMARKS = /^\s*(?:(?:```|\/\/|#).*\n)+/;

/** The content decides, since downloads are often named `.txt` or not at all. */
export function detectFormat(head: string, name = ''): FileFormat {
  const start = head.replace(LEADING_REMARKS, '').trimStart();
  if (start.startsWith('<') && !/\.(?:csv|tsv|bib|ris)(?:\.gz)?$/i.test(name)) {
    return /<(\w+:)?(opml|rss|feed|rdf|html)[\s>]/i.exec(start)?.[2]?.toLowerCase() === 'opml'
      ? 'OPML'
      : 'FEED';
  }
  if (start.startsWith('{') && /"version"\s*:\s*"https?:\\?\/\\?\/jsonfeed/.test(start)) return 'FEED';
  if (/^(?:\[\s*[{\]]|\{[ \t]*\n)/.test(start)) return 'JSON';
  if (start.startsWith('{')) return 'JSON_LINES';
  // A table's cells may quote anything.
  if (/\.[ct]sv(?:\.gz)?$/i.test(name)) return 'CSV';
  const [, ris, bibtex, json] = FIRST_RECORD.exec(head) ?? [];
  if (ris) return 'RIS';
  if (bibtex) return 'BIBTEX';
  if (json || /\.(?:jsonl|ndjson)(?:\.gz)?$/i.test(name)) return 'JSON_LINES';
  return /\.json(?:\.gz)?$/i.test(name) ? 'JSON' : 'CSV';
}
