import { mapValues } from 'es-toolkit/object';
import { removeUnprintable, toSingleLine } from '../text/html/characters.js';
import { textToHtml } from '../text/html/escape.js';
import { resolveWebLink } from '../text/html/links.js';
import { sanitizeHtml } from '../text/html/sanitize.js';
import { doiInAddress, normalizeDoi } from './doi.js';
import { toLanguageCode } from './language-code.js';
import {
  DATE_PRECISIONS,
  PUBLICATION_FIELDS,
  type DatePrecision,
  type Enclosure,
  type Publication,
  type RawPublication,
} from './publication.js';

// Plug-ins need not be typed, so every field is read as unknown.
function readString(value: unknown): string {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' ? value : '';
}

function readLine(value: unknown): string | null {
  return value == null ? null : toSingleLine(readString(value)) || null;
}

function readLines(values: unknown): string[] {
  return Array.isArray(values) ? values.map(readLine).filter((line) => line !== null) : [];
}

/** Year 1, year 9999 and the first instant of 1970 are what programs write when they have no date. */
function readDate(value: unknown, precision: DatePrecision): Date | null {
  if (!(value instanceof Date)) return null;
  const year = value.getUTCFullYear();
  const isUnixZero = value.getTime() === 0 && precision === 'TIME';
  return year >= 1000 && year < 3000 && !isUnixZero ? value : null;
}

function readBody(raw: RawPublication, baseUrl: string | null): { html: string; text: string } {
  const html = readString(raw.html);
  if (html.trim() !== '') return sanitizeHtml(html, baseUrl);
  const text = removeUnprintable(readString(raw.text)).replace(/\r\n?/g, '\n').trim();
  return { html: textToHtml(text), text };
}

function readEnclosures(raw: RawPublication, baseUrl: string | null): Enclosure[] {
  const byUrl = new Map<string, Enclosure>();
  for (const enclosure of Array.isArray(raw.enclosures) ? raw.enclosures : []) {
    const url = resolveWebLink(readLine(enclosure?.url), baseUrl);
    if (!url || byUrl.has(url)) continue;
    const size = Number(enclosure.size);
    byUrl.set(url, {
      url,
      type: readLine(enclosure.type),
      size: Number.isSafeInteger(size) && size > 0 ? size : null,
    });
  }
  return [...byUrl.values()];
}

/** Puts what a parser found into the one format. Never throws: what cannot be used becomes null or empty. */
export function completePublication(found: RawPublication, documentUrl: string | null): Publication {
  const raw = found ?? {};
  const hasOwnBase = raw.baseUrl !== documentUrl;
  const ownBase = hasOwnBase ? resolveWebLink(readLine(raw.baseUrl), documentUrl) : null;
  const baseUrl = ownBase ?? documentUrl;
  const url = resolveWebLink(readLine(raw.url), baseUrl);
  const precision = DATE_PRECISIONS.find((known) => known === raw.datePrecision) ?? 'TIME';
  const publishedAt = readDate(raw.publishedAt, precision);
  const authors = readLines(raw.authors);
  // A body was written for the item's own page, so that is where its footnotes and pictures are.
  const { html, text } = readBody(raw, ownBase ?? url ?? documentUrl);
  const worked: Partial<Publication> = {
    title: readLine(raw.title) ?? '',
    url,
    publishedAt,
    datePrecision: publishedAt && precision,
    authors,
    byline: readLine(raw.byline) ?? (authors.join(', ') || null),
    doi: normalizeDoi(readLine(raw.doi)) ?? doiInAddress(url),
    language: toLanguageCode(readLine(raw.language) ?? ''),
    html,
    text,
    enclosures: readEnclosures(raw, baseUrl),
    tags: [...new Set(readLines(raw.tags))],
  };
  // Any other field is read by its kind.
  return mapValues(PUBLICATION_FIELDS, ({ kind }, name) => {
    if (name in worked) return worked[name];
    if (kind === 'lines') return readLines(raw[name]);
    return kind === 'link' ? resolveWebLink(readLine(raw[name]), baseUrl) : readLine(raw[name]);
  }) as Publication;
}
