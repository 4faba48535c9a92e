import { DateTime } from 'luxon';
import { dateAt } from '../entities/dates.js';
import { forms, SentenceView } from '../entities/sentence-view.js';
import type { Token } from '../language/index.js';

/** Days in UTC, both included. */
export interface Period {
  from: string;
  to: string;
}

type Unit = 'day' | 'week' | 'month' | 'year';
type Found = { period: Period; length: number };

const UNITS: [Unit, Set<string>][] = [
  ['day', forms('day days день дні днів दिन दिनों')],
  ['week', forms('week weeks тиждень тижня тижні тижнів हफ़्ते हफ़्ता हफ़्तों सप्ताह')],
  ['month', forms('month months місяць місяця місяці місяців महीने महीना महीनों माह')],
  ['year', forms('year years рік року році роки років साल वर्ष')],
];
// "कल" is tomorrow too, but nothing has been published then.
const DAYS_BACK = ['today сьогодні आज', 'yesterday вчора учора कल', 'позавчора परसों'].map(forms);
const LAST_YEAR = forms('торік');
const THIS = forms('this цього цьому цей इस');
const LAST = forms('last previous минулого минулому минулий минулі पिछले पिछला बीते गत');
const PAST = forms('past останній останні');
const AGO = forms('ago тому पहले');
const NUMBERS = ['a one один एक', 'two два दो', 'three три तीन', 'four чотири चार', "five п'ять पाँच"].map(
  forms,
);

/** The first period that the words name, and the words that are left. */
export function takePeriod(
  text: string,
  tokens: Token[],
  now: Date,
): { period: Period | null; rest: Token[] } {
  const today = DateTime.fromJSDate(now, { zone: 'utc' });
  const view = new SentenceView(text, tokens);
  for (let index = 0; index < tokens.length; index++) {
    const found = relativeAt(view, index, today) ?? writtenAt(view, index, today);
    if (found) return { period: found.period, rest: tokens.toSpliced(index, found.length) };
  }
  return { period: null, rest: tokens };
}

/** A year, a month or a day in ISO 8601. */
export function periodOfDate(iso: string): Period | null {
  const date = DateTime.fromISO(iso, { zone: 'utc' });
  if (!/^[1-9]\d{3}(?:-\d\d){0,2}$/.test(iso) || !date.isValid) return null;
  return whole(date, (['year', 'month', 'day'] as const)[iso.split('-').length - 1] as Unit);
}

function whole(date: DateTime, unit: Unit): Period {
  return between(date.startOf(unit), date.endOf(unit));
}

function between(from: DateTime, to: DateTime): Period {
  return { from: from.toFormat('yyyy-MM-dd'), to: to.toFormat('yyyy-MM-dd') };
}

function relativeAt(view: SentenceView, index: number, today: DateTime): Found | null {
  const word = (offset: number): string => view.norm(index + offset);
  const unitAt = (offset: number): Unit | undefined =>
    UNITS.find(([, words]) => words.has(word(offset)))?.[0];
  const countAt = (offset: number): number =>
    /^\d{1,3}$/.test(word(offset))
      ? Number(word(offset))
      : NUMBERS.findIndex((words) => words.has(word(offset))) + 1;
  const back = (count: number, unit: Unit, length: number): Found => ({
    period: whole(today.minus({ [unit]: count }), unit),
    length,
  });
  const latest = (count: number, unit: Unit, length: number): Found => ({
    period: between(today.minus({ [unit]: count }), today),
    length,
  });

  const days = DAYS_BACK.findIndex((words) => words.has(word(0)));
  if (days >= 0) return back(days, 'day', 1);
  if (LAST_YEAR.has(word(0))) return back(1, 'year', 1);
  if ([0, 1, 2].map(word).join(' ') === 'day before yesterday') return back(2, 'day', 3);
  const [own, next, third] = [unitAt(0), unitAt(1), unitAt(2)];
  if (own && AGO.has(word(1))) return back(1, own, 2);
  if (next && countAt(0) && AGO.has(word(2))) return back(countAt(0), next, 3);
  if (next && THIS.has(word(0))) return back(0, next, 2);
  if (next && LAST.has(word(0))) return back(1, next, 2);
  if (next && PAST.has(word(0))) return latest(1, next, 2);
  return third && countAt(1) && (LAST.has(word(0)) || PAST.has(word(0)))
    ? latest(countAt(1), third, 3)
    : null;
}

function writtenAt(view: SentenceView, index: number, today: DateTime): Found | null {
  const date = dateAt(view, index);
  if (!date?.iso) return null;
  const { iso } = date;
  // With no year, the latest such date is meant.
  const spellings = iso.startsWith('--')
    ? [today.year, today.year - 1].map((year) => `${year}${iso.slice(1)}`)
    : [iso];
  const periods = spellings.flatMap((spelling) => periodOfDate(spelling) ?? []);
  const period = periods.find(({ from }) => from <= today.toFormat('yyyy-MM-dd')) ?? periods[0];
  const hasYearWord = UNITS[3]?.[1].has(view.norm(date.to));
  return period ? { period, length: date.to - index + (hasYearWord ? 1 : 0) } : null;
}
