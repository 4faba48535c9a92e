// A plan's cron expression as the choices of its form, and back.
import { describeRepetition, weekdayName } from '../../shared/time-of-week.js';

export interface Timing {
  frequency: 'DAILY' | 'WEEKDAYS' | 'WEEKLY' | 'CRON';
  weekday: string;
  hour: string;
  cron: string;
}

export function readTiming(cron: string): Timing {
  const [, hour, days] = /^0 (1?\d|2[0-3]) \* \* (\*|1-5|[1-7])$/.exec(cron) ?? [];
  const usual = { weekday: '1', hour: hour ?? '7', cron };
  if (!days) return { ...usual, frequency: 'CRON' };
  if (days === '*') return { ...usual, frequency: 'DAILY' };
  if (days === '1-5') return { ...usual, frequency: 'WEEKDAYS' };
  return { ...usual, frequency: 'WEEKLY', weekday: days };
}

export function writeTiming({ frequency, weekday, hour, cron }: Timing): string {
  if (frequency === 'CRON') return cron.trim();
  return `0 ${hour} * * ${{ DAILY: '*', WEEKDAYS: '1-5', WEEKLY: weekday }[frequency]}`;
}

export function describeTiming(cron: string, timeZone: string): string {
  const { frequency, weekday, hour } = readTiming(cron);
  if (frequency === 'CRON') return `${cron} (${timeZone})`;
  const day = { DAILY: 'day', WEEKDAYS: 'weekday', WEEKLY: weekdayName(Number(weekday)) }[frequency];
  return describeRepetition(day, Number(hour), timeZone);
}
