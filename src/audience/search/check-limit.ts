import { Refusal } from '../../platform/index.js';

const DEFAULT_LIMIT = 10;

/** The length asked of a short list. */
export function checkLimit(name: string, given: number | null | undefined, most: number): number {
  const limit = given ?? DEFAULT_LIMIT;
  if (limit < 0 || limit > most)
    throw new Refusal('BAD_USER_INPUT', `${name} must be between 0 and ${most}.`);
  return limit;
}
