import { once } from 'es-toolkit/function';
import { Info } from 'luxon';
import { tokenize } from '../language/index.js';
import { forms, type SentenceView } from './sentence-view.js';

const LOCALES = ['en', 'uk', 'hi'];
const YEAR_MARKERS_BEFORE = forms('in since until by of सन वर्ष साल');
const YEAR_MARKERS_AFTER = forms('рік року році р में');

export interface DateSpan {
  from: number;
  to: number;
  /** As much of ISO 8601 as the text gives: 2024-03-05, 2024-03, 2024, --03-05 or --03. Null for a weekday. */
  iso: string | null;
}

const calendarWords = once(() => {
  const months = new Map<string, number>();
  const weekdays = new Set<string>();
  for (const locale of LOCALES) {
    const spellings = [Info.months('long', { locale }), Info.monthsFormat('long', { locale })];
    if (locale === 'en') spellings.push(Info.months('short', { locale }));
    for (const names of spellings) names.forEach((name, index) => months.set(keyOf(name), index + 1));
    for (const name of Info.weekdays('long', { locale })) weekdays.add(keyOf(name));
  }
  // Intl's Hindi spelling of October is not the usual one.
  months.set(keyOf('अक्टूबर'), 10).set(keyOf('अक्तूबर'), 10).set('sept', 9);
  return { months, weekdays };
});

function keyOf(name: string): string {
  const [token] = tokenize(name);
  return (token?.script === 'cyrillic' ? token.stem : token?.norm) ?? name;
}

function keyAt(view: SentenceView, index: number): string {
  const script = view.tokens[index]?.script;
  if (script === 'latin') return view.isCapitalised(index) ? view.norm(index) : '';
  return script === 'cyrillic' ? view.stem(index) : view.norm(index);
}

/** Whether the word is a weekday, or a month that is not also a given name here. */
export function isCalendarWord(view: SentenceView, index: number): boolean {
  const { months, weekdays } = calendarWords();
  const key = keyAt(view, index);
  return (
    weekdays.has(key) || (months.has(key) && !(view.follows(index + 1) && view.isCapitalised(index + 1)))
  );
}

export function dateAt(view: SentenceView, from: number): DateSpan | null {
  if (view.tokens[from]?.script === 'digits') return numericDateAt(view, from) ?? spelledDateAt(view, from);
  if (calendarWords().weekdays.has(keyAt(view, from))) return { from, to: from + 1, iso: null };
  return spelledDateAt(view, from);
}

function numericDateAt(view: SentenceView, from: number): DateSpan | null {
  const word = view.norm(from);
  const dotted = /^(\d\d?)\.(\d\d)\.(\d{4})$/.exec(word);
  if (dotted) return checked(from, from + 1, dotted[3], Number(dotted[2]), Number(dotted[1]));
  if (!isYear(word)) return null;
  if (view.gap(from + 1) === '-' && view.gap(from + 2) === '-') {
    return checked(from, from + 3, word, Number(view.norm(from + 1)), Number(view.norm(from + 2)));
  }
  const isMarked =
    YEAR_MARKERS_BEFORE.has(view.norm(from - 1)) || YEAR_MARKERS_AFTER.has(view.norm(from + 1));
  return isMarked ? { from, to: from + 1, iso: word } : null;
}

/** 5 March 2024, March 5, 2024, March 2024, 5 березня, 5 मार्च. */
function spelledDateAt(view: SentenceView, from: number): DateSpan | null {
  let day = dayAt(view, from);
  const monthAt = day ? from + 1 : from;
  const month = calendarWords().months.get(keyAt(view, monthAt));
  if (!month || (day && !view.follows(monthAt))) return null;
  let to = monthAt + 1;
  if (!day && /^\.? $/.test(view.gap(to))) day = dayAt(view, to);
  if (day && monthAt === from) to++;
  const year = /^[.,]? $/.test(view.gap(to)) && isYear(view.norm(to)) ? view.norm(to) : undefined;
  // Alone, "May" and "лютий" are more often other words.
  const isMarked = /^(?:in|since|until|last|next|у|в)$/.test(view.norm(from - 1)) || view.norm(to) === 'में';
  if (!day && !year && !isMarked) return null;
  return checked(from, year ? to + 1 : to, year, month, day);
}

function dayAt(view: SentenceView, index: number): number | undefined {
  return Number(/^(\d\d?)(?:st|nd|rd|th)?$/.exec(view.norm(index))?.[1]) || undefined;
}

function isYear(word: string): boolean {
  return /^(?:1[5-9]|20)\d\d$/.test(word);
}

function checked(
  from: number,
  to: number,
  year: string | undefined,
  month: number,
  day?: number,
): DateSpan | null {
  if (!(month >= 1 && month <= 12) || (day !== undefined && !(day >= 1 && day <= 31))) return null;
  // A leap year stands in for an unknown one.
  if (day && new Date(Date.UTC(Number(year ?? 2000), month - 1, day)).getUTCDate() !== day) return null;
  const parts = day ? [month, day] : [month];
  return { from, to, iso: [year ?? '-', ...parts.map((part) => String(part).padStart(2, '0'))].join('-') };
}
