// From the named values of a JSON or CSV row to a publication.
import { textToHtml } from '../../../text/html/escape.js';
import type { PublicationDate } from '../../dates/read-date.js';
import { asList, asObject, asText, asTexts } from '../../formats/json.js';
import {
  PUBLICATION_FIELDS,
  type DatePrecision,
  type Enclosure,
  type RawPublication,
} from '../../publication.js';
import { restrictionOfRecord } from '../restrictions/table-rows.js';
import type { ArticleRow, BadRow, DateOrder } from '../rows.js';
import { customaryOrder, dateText, orderShownBy, readTableDate } from './dates.js';
import type { Fields } from './field-names.js';

export type TableRecord = { line: number; fields: Fields } | BadRow;

const MARKUP = /<\/(?:p|div|a|b|i|em|strong|li|h\d|span)>|<br ?\/?>/i;

/** A list as JSON gives it, or as one cell does. */
function listIn(value: unknown, { splitsAtCommas = true } = {}): unknown[] {
  if (typeof value !== 'string') return asList(value);
  if (/^\[.*\]$/s.test(value)) {
    try {
      return asList(JSON.parse(value));
    } catch {
      // As Python prints a list.
      if (value.startsWith("['")) return value.slice(2, -2).split(/['"], ['"]/);
    }
  }
  return value.split(/[;|\n]/.test(value) || !splitsAtCommas ? /[;|\n]/ : ',');
}

function namesIn(list: unknown[]): string[] {
  return list
    .map((item) => {
      const { name, literal, given, family } = asObject(item);
      return (asText(item) ?? asText(name ?? literal) ?? asTexts([given, family]).join(' ')).trim();
    })
    .filter((name) => name !== '');
}

function categoriesIn(fields: Fields): string[][] | undefined {
  const guessed = String(asText(fields.categoriesGuessed) ?? fields.categoriesGuessed === true);
  if (/^(?:true|yes|1)$/i.test(guessed)) return undefined;
  const paths = listIn(fields.categoryPaths).map((path) => namesIn(asList(path)));
  // The names decide, as they are what a person edits; the paths only say which namesake is meant.
  const categories = namesIn(listIn(fields.categories)).map((name) => {
    const position = paths.findIndex((path) => path.at(-1) === name);
    return position < 0 ? [name] : paths.splice(position, 1).flat();
  });
  return categories.length > 0 || fields.categoriesGuessed != null ? categories : undefined;
}

function bodyIn(fields: Fields): { text?: string; html?: string } {
  const [text, html, either] = [fields.text, fields.html, fields.body].map((value) =>
    Array.isArray(value) ? asText(asTexts(value).join('\n\n')) : asText(value),
  );
  // Where the markup was made from the text, the text is the original.
  if (html) return text && textToHtml(text) === html ? { text } : { html };
  return !text && either && MARKUP.test(either) ? { html: either } : { text: text ?? either };
}

/** Adds the fields that need no reading of their own, each by its kind. */
function withPlainFields(fields: Fields, publication: RawPublication): RawPublication {
  for (const [name, { kind }] of Object.entries(PUBLICATION_FIELDS)) {
    const value = fields[name as keyof Fields];
    if (name in publication || kind === 'text' || value == null) continue;
    Object.assign(publication, { [name]: kind === 'lines' ? namesIn(listIn(value)) : asText(value) });
  }
  return publication;
}

function toRow(line: number, fields: Fields, date: PublicationDate | null): ArticleRow {
  const hasAuthorList = typeof fields.byline === 'object' && fields.authors == null;
  const [id, createdAt] = [asText(fields.id), asText(fields.createdAt)];
  return {
    line,
    publication: withPlainFields(fields, {
      externalId: asText(fields.externalId),
      title: asText(fields.title),
      url: asText(fields.url)?.replace(/^www\./i, 'https://$&'),
      publishedAt: date?.publishedAt,
      datePrecision: (asText(fields.datePrecision) as DatePrecision | undefined) ?? date?.datePrecision,
      byline: asText(fields.byline),
      authors: namesIn(listIn(hasAuthorList ? fields.byline : fields.authors, { splitsAtCommas: false })),
      doi: asText(fields.doi),
      venue: asText(fields.venue),
      language: asText(fields.language),
      tags: namesIn(listIn(fields.tags)),
      imageUrl: asText(fields.imageUrl),
      pdfUrl: asText(fields.pdfUrl),
      enclosures: listIn(fields.enclosures).map((item) => {
        const { url, type, size } = asObject(item);
        return { url: asText(url), type: asText(type), size: Number(asText(size)) } as Enclosure;
      }),
      ...bodyIn(fields),
    }),
    categories: categoriesIn(fields),
    exportedFrom: id && createdAt ? { id, createdAt } : undefined,
    restriction: restrictionOfRecord(fields),
  };
}

/** The order that the file's dates show, unless none does or they disagree. */
async function findOrder(records: AsyncIterable<TableRecord>): Promise<DateOrder | null> {
  const shown = new Set<ReturnType<typeof orderShownBy>>();
  for await (const record of records) {
    if ('fields' in record) shown.add(orderShownBy(dateText(record.fields.publishedAt) ?? ''));
  }
  if (shown.has('DMY') === shown.has('MDY')) return null;
  return shown.has('DMY') ? 'DMY' : 'MDY';
}

/** `readAgain` is called at most once, at the first date that could be read two ways. */
export async function* recordsToRows(
  records: AsyncIterable<TableRecord>,
  statedOrder: DateOrder | null | undefined,
  readAgain: () => AsyncIterable<TableRecord>,
): AsyncGenerator<ArticleRow | BadRow> {
  let fileOrder: Promise<DateOrder | null> | undefined;

  async function convert(line: number, fields: Fields): Promise<ArticleRow | BadRow> {
    const written = dateText(fields.publishedAt);
    if (written === undefined) return toRow(line, fields, null);
    const quoted = JSON.stringify(written.slice(0, 60));
    let order = orderShownBy(written);
    if (order === 'EITHER') {
      order = statedOrder ?? (await (fileOrder ??= findOrder(readAgain()))) ?? customaryOrder(written);
      if (!order) {
        const fix = 'Import again with --date-order DMY or MDY (dateOrder in the API).';
        return {
          line,
          problem: `The file does not show whether ${quoted} has the day or the month first. ${fix}`,
        };
      }
    }
    const date = readTableDate(written, order);
    return date
      ? toRow(line, fields, date)
      : { line, problem: `${quoted} is not a date. Write it as 2027-01-31.` };
  }

  for await (const record of records) yield 'fields' in record ? convert(record.line, record.fields) : record;
}
