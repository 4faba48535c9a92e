import { DateTime } from 'luxon';
import type { Timing } from './subscription.entity.js';

/** When the next mail is due by the reader's clock. An hour that summer time skips means the one after it. */
export function nextMailAfter(now: Date, { frequency, timeZone, hour, weekday }: Timing): Date | null {
  if (frequency === 'AT_ONCE') return null;
  const today = DateTime.fromJSDate(now, { zone: timeZone }).startOf('day');
  for (let days = 0; ; days++) {
    const time = today.plus({ days }).set({ hour });
    const isTheDay = frequency === 'DAILY' || time.weekday === weekday;
    if (isTheDay && time.toMillis() > now.getTime()) return time.toJSDate();
  }
}
