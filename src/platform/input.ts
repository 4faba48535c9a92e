import { z, type ZodType } from 'zod';
import { Refusal } from './refusal.js';

/** Checks data from outside, and refuses it with the name of each field that is wrong. */
export function checkInput<Output>(schema: ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw new Refusal('BAD_USER_INPUT', faults.slice(0, 10).join('; '));
}

/** A name or title: trimmed, and not empty. */
export function shortText(maxLength = 200): z.ZodString {
  return z.string().trim().min(1, 'must not be empty').max(maxLength);
}

/** Whether the text can be a row's id. Anything else would make PostgreSQL reject the whole statement. */
export function isId(text: string): boolean {
  return /^[1-9]\d{0,17}$/.test(text);
}
