import { Readable } from 'node:stream';
import { createInterface } from 'node:readline';
import { createGunzip } from 'node:zlib';
import { textToHtml } from '../../text/html/escape.js';
import { readDate } from '../dates/read-date.js';
import type { FileRow, ImportFile } from './rows.js';

export async function* readFile(file: ImportFile): AsyncGenerator<FileRow> {
  const bytes = Readable.from(file.open());
  const input = file.name.endsWith('.gz') ? bytes.compose(createGunzip()) : bytes;
  let line = 0;
  for await (const json of createInterface({ input, crlfDelay: Infinity })) {
    line++;
    if (json.trim() === '') continue;
    try {
      const { categories, categoriesGuessed, ...row } = JSON.parse(json.trim());
      const { externalId, title, text, url, byline, language } = row;
      const html = text && row.html === textToHtml(text) ? undefined : row.html;
      yield {
        line,
        publication: { externalId, title, text, html, url, byline, language, ...readDate(row.publishedAt) },
        categories:
          categories?.length && !categoriesGuessed ? categories.map((name: string) => [name]) : undefined,
      };
    } catch (error) {
      yield { line, problem: String(error) };
    }
  }
}
