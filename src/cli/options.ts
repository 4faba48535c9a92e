import { z } from 'zod';
import { Refusal } from '../platform/refusal.js';

const day = z.iso.date('must be a date such as 2026-01-31');

/** `--from` and `--to`, which take in the whole of their days in UTC. */
export const dayRangeSchema = z.object({
  from: day.transform((date) => new Date(`${date}T00:00:00Z`)).optional(),
  to: day.transform((date) => new Date(`${date}T23:59:59.999Z`)).optional(),
});

export function readConfigOption(json = '{}'): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new Refusal('BAD_USER_INPUT', `--config: must be JSON, such as '{"keywords": ["ferry"]}'.`);
  }
}
