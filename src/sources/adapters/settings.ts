// The settings that several adapters have.
import { z } from 'zod';

export function text(description: string, maxLength = 1000): z.ZodString {
  return z.string().trim().min(1).max(maxLength).describe(description);
}

/** Every scholarly adapter takes one, so that a client can set them all up alike. */
export function apiKey(description = 'Not needed, and never sent.'): z.ZodOptional<z.ZodString> {
  return z.string().trim().max(1000).optional().meta({ writeOnly: true, description });
}

export const email = z.email().optional().describe('A contact address, which the service asks for.');

const order = z.enum(['date', 'relevance']);

export function sort(usual: z.infer<typeof order>): z.ZodDefault<typeof order> {
  return order.default(usual).describe('Which results come first.');
}

/** For a service that serves no more than `deepest` results of a search. */
export function maxItems(deepest: number): z.ZodDefault<z.ZodNumber> {
  return z.number().int().min(1).max(deepest).default(100).describe('The most results that one run gathers.');
}
