import { DateTime } from 'luxon';
import { toLanguageCode } from '../language-code.js';
import type { DatePrecision } from '../publication.js';
import { findMonth } from './month-names.js';
import { findZoneOffset, readZone } from './zones.js';

/** Named as in a publication, so that it can be spread into one. */
export interface PublicationDate {
  publishedAt: Date;
  datePrecision: DatePrecision;
}

type Day = [year: number, month?: number, day?: number];

const MAX_LENGTH = 100;
const TIME = /(?<![\d+:])(\d\d?)[:h](\d\d)(?::(\d\d?)(?:[.,:](\d+))?)?(?: ?([ap])\.? ?m\b\.?)?/;
const AFTERNOON = /오후|下午|午後|अपराह्न/;
const MORNING = /오전|上午|午前|पूर्वाह्न/;
// ISO 8601's compact, ordinal and week forms.
const RARE_ISO = /^\d{4}(?:\d{3,4}|-\d{3}|-?w\d\d(?:-?\d)?)(?:t.+)?$/;
// The zeros of Arabic, Persian, Devanagari and Bengali digits.
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6];

function normalize(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim().toLowerCase();
  return text
    .normalize('NFKC')
    .replace(/[\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\u09e6-\u09ef]/g, (digit) => {
      const code = digit.charCodeAt(0);
      return String(code - (ZEROS.findLast((zero) => zero <= code) ?? code));
    })
    .replaceAll('−', '-')
    .trim()
    .toLowerCase();
}

function toYear(digits: string): number {
  if (digits.length > 2) return Number(digits);
  return Number(digits) + (Number(digits) < 69 ? 2000 : 1900);
}

/** Null for 01/02/2024 when nothing says which is the month. */
function orderNumbers(text: string, numbers: string[], locale: string): Day | null {
  const [first = '', second, third] = numbers;
  if (first.length === 4) {
    if (second === undefined) return /^\W*\d{4}\W*$|\d{4} ?[年년]/.test(text) ? [Number(first)] : null;
    return [Number(first), Number(second), third === undefined ? undefined : Number(third)];
  }
  if (second?.length === 4 && third === undefined) return [Number(second), Number(first)];
  if (third === undefined) return null;
  if (/^\d\d-\d\d-\d\d(?!\d)/.test(text)) return [toYear(first), Number(second), Number(third)];
  const [a, b, year] = [Number(first), Number(second), toYear(third)];
  if (b > 12) return [year, a, b];
  if (a > 12 || a === b || /\d\. ?\d/.test(text)) return [year, b, a];
  if (/^en[-_]us/i.test(locale)) return [year, a, b];
  return /^(?:en)?$/i.test(locale) ? null : [year, b, a];
}

function readDay(text: string, locale: string): Day | null {
  const numbers = text.match(/\d+/g) ?? [];
  const isNumeric = /\d[-/.]\d\d?[-/.]\d/.test(text);
  const words = isNumeric ? null : text.match(/[\p{L}\p{M}]{2,}/gu);
  const month = words && findMonth(words, toLanguageCode(locale));
  if (!month) return orderNumbers(text, numbers, locale);

  const fullYear = numbers.find((digits) => digits.length === 4);
  const [day, shortYear] = numbers.filter((digits) => digits.length <= 2);
  const year = fullYear ?? shortYear;
  return year === undefined ? null : [toYear(year), month, day === undefined ? undefined : Number(day)];
}

function toMidnight([year, month = 1, day = 1]: Day): number | null {
  const midnight = new Date(Date.UTC(year, month - 1, day));
  const exists = midnight.getUTCFullYear() === year && midnight.getUTCMonth() === month - 1;
  return exists ? midnight.getTime() : null;
}

function readTimeOfDay(time: RegExpExecArray, text: string): number | null {
  const [minute, second] = [Number(time[2]), Number(time[3] ?? 0)];
  let hour = Number(time[1]);
  if (hour < 12 && (time[5] === 'p' || AFTERNOON.test(text))) hour += 12;
  else if (hour === 12 && (time[5] === 'a' || MORNING.test(text))) hour = 0;
  if (hour > 24 || minute > 59 || second > 60) return null;
  return ((hour * 60 + minute) * 60 + second) * 1000 + Number((time[4] ?? '').padEnd(3, '0').slice(0, 3));
}

function readDateWithTime(text: string, time: RegExpExecArray, locale: string): PublicationDate | null {
  const zone = readZone(text.slice(time.index + time[0].length));
  const before = text.slice(0, time.index);
  // The year, or the whole date, may follow the time.
  const day = readDay(/\d{4}/.test(before) ? before : `${before} ${zone.rest}`, locale);
  const midnight = day?.[2] === undefined ? null : toMidnight(day);
  const timeOfDay = readTimeOfDay(time, text);
  if (midnight === null || timeOfDay === null) return null;
  const clock = midnight + timeOfDay;
  const offset = zone.minutes ?? findZoneOffset(zone.name ?? '', clock, locale);
  return { publishedAt: new Date(clock - offset * 60_000), datePrecision: 'TIME' };
}

function readDateAlone(text: string, locale: string): PublicationDate | null {
  const day = readDay(text, locale);
  const midnight = day && toMidnight(day);
  if (!day || midnight === null) return null;
  let datePrecision: DatePrecision = 'DAY';
  if (day[2] === undefined) datePrecision = day[1] === undefined ? 'YEAR' : 'MONTH';
  return { publishedAt: new Date(midnight), datePrecision };
}

/**
 * Reads a date as feeds and services write it; a time with no zone is UTC. `locale`, such as `en-IE`,
 * settles what "IST" or 01/02/2024 means. Null for anything that is not surely a date.
 */
export function readDate(written: string | null | undefined, locale = ''): PublicationDate | null {
  if (!written || written.length > MAX_LENGTH) return null;
  const text = normalize(written);
  if (/^\d{10}(?:\d{3})?$/.test(text)) {
    return { publishedAt: new Date(Number(text.padEnd(13, '0'))), datePrecision: 'TIME' };
  }
  if (RARE_ISO.test(text)) {
    const date = DateTime.fromISO(text.toUpperCase(), { zone: 'utc' });
    return date.isValid
      ? { publishedAt: date.toJSDate(), datePrecision: text.includes('t') ? 'TIME' : 'DAY' }
      : null;
  }
  const time = TIME.exec(text);
  return time ? readDateWithTime(text, time, locale) : readDateAlone(text, locale);
}
