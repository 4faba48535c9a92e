import { nextRunOf } from '../../../platform/index.js';
import type { Timing } from './subscription.entity.js';

/** When the next mail is due by the reader's clock. An hour that summer time skips means the one after it. */
export function nextMailAfter(now: Date, { frequency, timeZone, hour, weekday }: Timing): Date | null {
  if (frequency === 'AT_ONCE') return null;
  return nextRunOf(`0 ${hour} * * ${frequency === 'DAILY' ? '*' : weekday}`, timeZone, now);
}
