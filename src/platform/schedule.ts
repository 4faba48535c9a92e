import { DateTime } from 'luxon';
import { createTask, validateDetailed } from 'node-cron';
import { Refusal } from './refusal.js';
import { DAY_MS } from './time.js';

/** The rarest schedule, 29 February on a given weekday, comes round within 40 years. */
const DAYS_SEARCHED = 41 * 366;

const ascending = (one: number, other: number): number => one - other;

/** The next time that a cron expression matches. Refuses one that is malformed or never matches. */
export function nextRunOf(cron: string, zone = 'UTC', after = new Date()): Date {
  return readSchedule(cron, zone)(after);
}

/** `nextRunOf`, for asking often. node-cron's own search passes over a time that summer time skips. */
export function readSchedule(cron: string, zone = 'UTC'): (after: Date) => Date {
  const { fields, errors } = validateDetailed(cron);
  if (!fields) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `schedule is not a cron expression such as "*/30 * * * *": ${errors[0]?.message}`,
    );
  }
  const hours = [...new Set(fields.hour)].sort(ascending);
  const msIntoHour = fields.minute
    .flatMap((minute) => fields.second.map((second) => (minute * 60 + second) * 1000))
    .sort(ascending);
  const dates = createTask(`0 0 ${fields.dayOfMonth} ${fields.month} ${fields.dayOfWeek}`, () => undefined, {
    timezone: 'UTC',
  });
  // It is never started, and only says which dates match.
  void dates.destroy();

  /** An hour that the clock skips starts with the one after it. One that it repeats counts once, unless all hours do. */
  function* startsOfHours(date: DateTime): Generator<number> {
    for (const hour of hours) {
      const start = date.set({ hour }).setZone(zone, { keepLocalTime: true });
      const starts = start.getPossibleOffsets().map((time) => time.toMillis());
      yield* starts.sort(ascending).slice(0, hours.length === 24 ? 2 : 1);
    }
  }

  return (after) => {
    // Where the last hour of a day is skipped, its run falls on the next day.
    const first = DateTime.fromJSDate(after, { zone })
      .minus({ hours: 2 })
      .setZone('UTC', { keepLocalTime: true })
      .startOf('day');
    for (let days = 0; days < DAYS_SEARCHED; days++) {
      const date = new Date(first.toMillis() + days * DAY_MS);
      if (!dates.match(date)) continue;
      for (const start of startsOfHours(DateTime.fromJSDate(date, { zone: 'UTC' }))) {
        const ms = msIntoHour.find((offset) => start + offset > after.getTime());
        if (ms !== undefined) return new Date(start + ms);
      }
    }
    throw new Refusal('BAD_USER_INPUT', `schedule "${cron}" never comes round.`);
  };
}
