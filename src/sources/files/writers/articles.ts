import { stringify } from 'csv-stringify/sync';
import { toBibtex, toCsl, toRis } from './citations.js';
import { datePartsOf, type ExportedArticle } from './exported-article.js';

interface ArticleWriter {
  extension: string;
  contentType: string;
  start?(fields: string[]): string;
  row(article: ExportedArticle, fields: string[]): string;
  between?: string;
  end?: string;
}

function toCell(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  const isPlainList =
    Array.isArray(value) && value.every((item) => typeof item === 'string' && !/[,;|[]/.test(item));
  if (isPlainList) return value.join('; ');
  return typeof value === 'object' && value !== null
    ? JSON.stringify(value)
    : String(value ?? '').trimStart();
}

function toCsvLine(cells: string[]): string {
  return stringify([cells], {
    escape_formulas: true,
    quoted_match: /[;\t\r\n]/,
    record_delimiter: 'windows',
  });
}

function toCsvRow(article: ExportedArticle, fields: string[]): string {
  const hasTime = (article.datePrecision ?? 'TIME') === 'TIME';
  const row: Record<string, unknown> = {
    ...article,
    publishedAt: hasTime ? article.publishedAt : datePartsOf(article).join('-'),
  };
  return toCsvLine(fields.map((field) => toCell(row[field])));
}

const WRITERS = {
  JSON_LINES: {
    extension: 'jsonl',
    contentType: 'application/x-ndjson',
    row: (row) => `${JSON.stringify(row)}\n`,
  },
  // Without the byte order mark, Excel reads UTF-8 as a legacy code page.
  CSV: {
    extension: 'csv',
    contentType: 'text/csv',
    start: (fields) => `\ufeff${toCsvLine(fields)}`,
    row: toCsvRow,
  },
  BIBTEX: { extension: 'bib', contentType: 'application/x-bibtex', row: toBibtex },
  RIS: { extension: 'ris', contentType: 'application/x-research-info-systems', row: toRis },
  CSL_JSON: {
    extension: 'json',
    contentType: 'application/vnd.citationstyles.csl+json',
    start: () => '[\n',
    row: (article) => JSON.stringify(toCsl(article)),
    between: ',\n',
    end: '\n]\n',
  },
} satisfies Record<string, ArticleWriter>;

export type ArticleFormat = keyof typeof WRITERS;
export const ARTICLE_WRITERS: Record<ArticleFormat, ArticleWriter> = WRITERS;
