import { z } from 'zod';

/** The `maxItems` setting of a service that serves no more than `deepest` results of a search. */
export function maxItemsSetting(deepest: number): z.ZodDefault<z.ZodNumber> {
  return z.number().int().min(1).max(deepest).default(100).describe('The most results that one run gathers.');
}
