import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { entriesGatheredSince, MAX_ENTRIES, renderDigest } from '../newsroom/digests/index.js';
import { checkInput, DAY_MS } from '../platform/index.js';
import { findCategoryId } from './find-category.js';
import { withApp } from './with-app.js';

const optionsSchema = z.object({
  days: z.coerce.number().positive().max(36_500).default(1),
  limit: z.coerce.number().int().min(1).max(100_000).default(MAX_ENTRIES),
  category: z.string().optional(),
  language: z.string().optional(),
  format: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['TEXT', 'MARKDOWN', 'HTML', 'ATOM']))
    .default('TEXT'),
  json: z.boolean().default(false),
});

/** Prints a digest of the latest arrivals, and stores nothing. */
export async function digest(options: unknown): Promise<void> {
  const { days, limit, category, language, format, json } = checkInput(optionsSchema, options);
  await withApp(async ({ ctx }) => {
    const periodEnd = ctx.now();
    const periodStart = new Date(periodEnd.getTime() - days * DAY_MS);
    const categoryId = category === undefined ? null : await findCategoryId(ctx, category);
    const found = await entriesGatheredSince(ctx, periodStart, { categoryId, language }, limit + 1);
    const entries = found.slice(0, limit);
    const truncated = found.length > limit;
    if (truncated) console.error(`Only the newest ${limit} entries are shown; --limit takes more.`);
    if (entries.length === 0) {
      console.error('Nothing that matches was gathered in this period; --days looks further back.');
    }

    const title = `Gathered in the last ${days === 1 ? 'day' : `${days} days`}`;
    if (json) console.log(JSON.stringify({ title, periodStart, periodEnd, truncated, entries }, null, 2));
    else {
      process.stdout.write(
        renderDigest({ uuid: randomUUID(), title, updatedAt: periodEnd }, entries, format),
      );
    }
  });
}
