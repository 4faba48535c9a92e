import { normalizeDoi } from '../../doi.js';
import { spokenName } from '../../formats/names.js';
import type { RawPublication } from '../../publication.js';
import { linesOf, MAX_ROW_CHARACTERS, ROW_TOO_LONG } from '../file-text.js';
import { restrictionOfCitation } from '../restrictions/access-marks.js';
import type { ArticleRow, BadRow } from '../rows.js';
import { bestDate, splitKeywords, withinYear, withoutMarkup } from './details.js';

// The format asks for two spaces, but mail and web pages turn them into one, and the hyphen into a dash.
const TAGGED = /^[\s\ufeff]{0,8}([A-Z][A-Z\d])(?:\s{1,3}[-–](?:\s|$)|\s\s-)(.*)$/s;
/** In these, a line with no tag is one more value rather than the rest of the last. */
const LISTS = new Set(['KW', 'UR', 'AU', 'A1', 'L1']);

interface RisRecord {
  line: number;
  length: number;
  values: Map<string, string[]>;
}

/** 2023/04/17/other, where any part after the year may be empty. Publishers pad a bare year to 1 January. */
function isoDate(written: string | undefined): string | undefined {
  const parts = /^(\d{4})\/(\d*)\/?(\d*)/.exec(written ?? '')?.slice(1);
  return parts
    ? parts
        .filter((part, index) => Number(part) > 0 && Number(parts[index - 1] ?? 1) > 0)
        .join('-')
        .replace(/-01-01$/, '')
    : written;
}

function toPublication({ values }: RisRecord): RawPublication {
  const all = (tag: string): string[] => (values.get(tag) ?? []).map((value) => value.trim()).filter(Boolean);
  const firstGiven = (...tags: string[]): string[] => tags.map(all).find((found) => found.length > 0) ?? [];
  const text = (...tags: string[]): string => withoutMarkup(firstGiven(...tags)[0] ?? '');
  const link = (...tags: string[]): string | undefined =>
    /https?:\/\/\S*[^\s;]/.exec(tags.flatMap(all).join(' '))?.[0];

  const doi = ['DO', 'DI', 'M3', 'L3', 'UR'].flatMap(all).map(normalizeDoi).find(Boolean);
  const dates = ['PY', 'Y1', 'DA'].map((tag) => isoDate(all(tag)[0]));
  const year = /\d{4}/.exec(dates.join(' '))?.[0];
  const keywords = all('KW').map(withoutMarkup);
  const titleTag = ['TI', 'T1', 'CT', 'BT', 'ST'].find((tag) => all(tag).length > 0) ?? 'TI';
  return {
    title: text(titleTag),
    authors: firstGiven('AU', 'A1', 'ED', 'A2').map((name) => spokenName(withoutMarkup(name).split(','))),
    url: link('UR', 'L2', 'LK') ?? (doi && `https://doi.org/${doi}`),
    doi,
    venue: text(...['JF', 'T2', 'JO', 'BT', 'JA', 'J2'].filter((tag) => tag !== titleTag)),
    language: text('LA'),
    text: withoutMarkup(firstGiven('AB', 'N2').join('\n\n')),
    pdfUrl: link('L1'),
    // A comma within one of several keywords is part of it, as in "Pneumonia, Viral".
    tags: keywords.flatMap((keyword) => splitKeywords(keywords.length > 1 ? `${keyword};` : keyword)),
    ...bestDate([year, ...dates, withinYear(year, dates[2])]),
  };
}

function toRow(record: RisRecord): ArticleRow | BadRow {
  const { line, length, values } = record;
  if (length > MAX_ROW_CHARACTERS) return { line, problem: ROW_TOO_LONG };
  const restriction = restrictionOfCitation(values.get('ID')?.[0], values.get('U1')?.[0]);
  return { line, publication: toPublication(record), restriction };
}

/** Text between records is passed over. A record whose `ER` is missing ends at the next `TY`. */
export async function* readRis(pieces: AsyncIterable<string>): AsyncGenerator<ArticleRow | BadRow> {
  let record: RisRecord | undefined;
  let lastTag = '';
  for await (const { line, text } of linesOf(pieces)) {
    const [, tag, value = text] = TAGGED.exec(text.trim() === 'ER' ? 'ER  -' : text) ?? [];
    if (record && (tag === 'ER' || (tag === 'TY' && record.values.has('TY')))) {
      yield toRow(record);
      record = undefined;
    }
    if (tag && tag !== 'ER') record ??= { line, length: 0, values: new Map() };
    if (!record || (value.trim() === '' && !tag)) continue;
    if ((record.length += text.length) > MAX_ROW_CHARACTERS) continue;
    lastTag = tag ?? lastTag;
    const values = record.values.get(lastTag) ?? [];
    record.values.set(lastTag, values);
    values.push(tag || LISTS.has(lastTag) ? value.trim() : `${values.pop() ?? ''} ${value.trim()}`);
  }
  if (record) yield toRow(record);
}
