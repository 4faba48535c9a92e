import type { ReactNode } from 'react';
import { LOCALE } from './format.js';

export const DAY_MS = 86_400_000;

// A date with no time is the same day everywhere, so it is not moved to the reader's zone.
const FORMATS = {
  YEAR: new Intl.DateTimeFormat(LOCALE, { year: 'numeric', timeZone: 'UTC' }),
  MONTH: new Intl.DateTimeFormat(LOCALE, { year: 'numeric', month: 'long', timeZone: 'UTC' }),
  DAY: new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeZone: 'UTC' }),
  DAY_OF_YEAR: new Intl.DateTimeFormat(LOCALE, { day: 'numeric', month: 'short', timeZone: 'UTC' }),
  TIME: new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeStyle: 'short' }),
};
const RELATIVE = new Intl.RelativeTimeFormat(LOCALE);

type Precision = keyof typeof FORMATS;

export function formatDate(value: string, precision: Precision = 'TIME'): string {
  return FORMATS[precision].format(new Date(value));
}

/** "5 minutes ago" or "in 2 days"; beyond a week, the date. */
function formatRelative(value: string): string {
  const minutes = Math.round((Date.parse(value) - Date.now()) / 60_000);
  const hours = Math.round(minutes / 60);
  const days = Math.round(hours / 24);
  if (minutes === 0) return 'just now';
  if (Math.abs(minutes) < 60) return RELATIVE.format(minutes, 'minute');
  if (Math.abs(hours) < 24) return RELATIVE.format(hours, 'hour');
  if (Math.abs(days) < 7) return RELATIVE.format(days, 'day');
  return new Date(value).toLocaleDateString(LOCALE, { dateStyle: 'medium' });
}

interface Props {
  value: string;
  precision?: Precision | null;
  relative?: boolean;
}

export function Time({ value, precision, relative }: Props): ReactNode {
  const full = formatDate(value, precision ?? 'TIME');
  return (
    <time dateTime={value} title={full}>
      {relative && (precision ?? 'TIME') === 'TIME' ? formatRelative(value) : full}
    </time>
  );
}
