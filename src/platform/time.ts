import type { Context } from './context.js';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export function daysAgo(ctx: Context, days: number): Date {
  return new Date(ctx.now().getTime() - days * DAY_MS);
}
