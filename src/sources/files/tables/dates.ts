import { readDate, type PublicationDate } from '../../dates/read-date.js';
import { asList, asObject, asText, asTexts } from '../../formats/json.js';
import type { DateOrder } from '../rows.js';

const NO_DATE =
  /^(?:n\.? ?d\.?|n\/?a|#n\/a|null|none|nan|nat|unknown|undated|no date|\\n|[-–—?]+|0|0000-00-00.*)$/i;
const YEAR_LAST = /^(?:\p{L}+\.?,? )?(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)(.*)$/su;
const SPREADSHEET_DAYS_BEFORE_1970 = 25_569;

/** A date as text; also from CSL's `date-parts`. */
export function dateText(value: unknown): string | undefined {
  const { 'date-parts': parts, raw, literal, $date } = asObject(value);
  const text = asText(value) ?? asText(raw ?? literal ?? $date) ?? asTexts(asList(parts)[0]).join('-');
  return text.trim() === '' || NO_DATE.test(text.trim()) ? undefined : text.trim();
}

/** What a date such as 25/01/2024 shows of its file's order; `EITHER` for 01/02/2024. */
export function orderShownBy(text: string): DateOrder | 'EITHER' | null {
  const [, first, , second] = (YEAR_LAST.exec(text) ?? []).map(Number);
  if (first === undefined || second === undefined || first === second) return null;
  if (first > 12) return second > 12 ? null : 'DMY';
  return second > 12 ? 'MDY' : 'EITHER';
}

/** Dots are written by those who put the day first. */
export function customaryOrder(text: string): DateOrder | null {
  return YEAR_LAST.exec(text)?.[2] === '.' ? 'DMY' : null;
}

export function readTableDate(text: string, order: DateOrder | null): PublicationDate | null {
  if (/^\d{5}(?:[.,]\d+)?$/.test(text)) {
    const seconds = Math.round((Number(text.replace(',', '.')) - SPREADSHEET_DAYS_BEFORE_1970) * 86_400);
    return { publishedAt: new Date(seconds * 1000), datePrecision: text.length > 5 ? 'TIME' : 'DAY' };
  }
  if (/^\d{9,10}(?:\.\d+)?$/.test(text)) {
    return { publishedAt: new Date(Number(text) * 1000), datePrecision: 'TIME' };
  }
  const [, first, , second = '', year, rest] = YEAR_LAST.exec(text) ?? [];
  // Data frames write a column of years with a gap in it as 2021.0.
  if (first === undefined) return readDate(text.replace(/^(\d{4})\.0$/, '$1'));
  const [month, day] = order === 'MDY' ? [first, second] : [second, first];
  return readDate(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}${rest}`);
}
