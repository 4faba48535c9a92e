import { randomUUID } from 'node:crypto';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { requirePermission, VISITOR } from '../../accounts/index.js';
import { bindTopic, listReleased, moneySchema, type ArticleFilter } from '../../articles/index.js';
import {
  checkInput,
  daysAgo,
  Refusal,
  requireRow,
  type Context,
  type Parameters,
} from '../../platform/index.js';
import {
  DigestEntity,
  entriesFor,
  hasArrivedSince,
  lockSeenDigest,
  MAX_ENTRIES,
  timeZoneSchema,
  titleSchema,
  type Entry,
} from '../digests/index.js';
import { inFrontPageOrder, readSiteFronts } from './front-pages.js';
import type { Issue } from './periodical.entity.js';

const DEFAULT_TITLE = 'The Gleaner';

export const dateSchema = z.iso.date('must be a date such as 2027-01-31');

const requestSchema = z
  .object({
    title: titleSchema.nullish(),
    digestId: z.string().nullish(),
    digestVersion: z.int().nullish(),
    filter: z.custom<ArticleFilter>().nullish(),
    date: dateSchema.nullish(),
    days: z.number().positive().max(36_500).nullish(),
    timeZone: timeZoneSchema.nullish(),
    limit: z.int().min(1).max(MAX_ENTRIES).nullish(),
    public: z.boolean().nullish(),
    price: moneySchema.nullish(),
  })
  .refine(
    ({ digestId, filter, date, days }) => digestId == null || (filter ?? date ?? days) == null,
    'A periodical is made from a digest, or from a filter and a date or days, but not from both.',
  )
  .refine(({ date, days }) => date == null || days == null, 'Give a date or a number of days, not both.');

type Request = z.output<typeof requestSchema>;

export interface Draft {
  issue: Issue;
  entries: Entry[];
  /** More articles matched than the limit allows. */
  isTruncated: boolean;
}

/** Chooses an issue's articles, and stores nothing. */
export async function draftIssue(ctx: Context, input: unknown): Promise<Draft> {
  requirePermission(ctx.actor, 'manage periodicals');
  const request = checkInput(requestSchema, input);
  const timeZone = request.timeZone ?? 'UTC';
  const limit = request.limit ?? MAX_ENTRIES;
  const digest = request.digestId == null ? null : await requireRow(ctx.db, DigestEntity, request.digestId);
  const createdAt = ctx.now();
  const issue = {
    uuid: randomUUID(),
    title: request.title ?? digest?.title ?? DEFAULT_TITLE,
    date: request.date ?? DateTime.fromJSDate(createdAt, { zone: timeZone }).toFormat('yyyy-MM-dd'),
    timeZone,
    isPublic: request.public ?? false,
    price: request.price ?? null,
    createdAt,
  };
  // Chosen as a visitor, a public issue takes public reports in place of private ones.
  const chooser = { actor: request.public ? VISITOR : ctx.actor, db: ctx.db };

  if (digest) {
    const entries = await entriesFor(chooser.actor, ctx.db, digest.id);
    // A public issue reaches readers at once. Checked last, so that it covers the entries just read.
    if (request.public || request.digestVersion != null) {
      await ctx.transaction((tx) => lockSeenDigest(ctx, tx, digest.id, request.digestVersion));
    }
    if (entries.length > 0) {
      return { issue, entries: entries.slice(0, limit), isTruncated: entries.length > limit };
    }
    // It may be empty because it has just been deleted.
    await requireRow(ctx.db, DigestEntity, digest.id);
    throw new Refusal('BAD_USER_INPUT', 'This digest holds no article.');
  }

  const condition = (parameters: Parameters): string => inPeriod(ctx, request, timeZone, parameters);
  const filter = { ...(await bindTopic(ctx, request.filter ?? {})), condition };
  const found = await listReleased(chooser, filter, ['sourceId'], limit + 1);
  const chosen = found.slice(0, limit);
  const ordered = inFrontPageOrder(chosen, await readSiteFronts(ctx, issue, chosen));
  const entries = ordered.map(({ id }) => ({ articleId: id, annotation: null }));
  return { issue, entries, isTruncated: found.length > limit };
}

/** The SQL condition on `articles a` for the request's date or days. With no filter either, it takes the last day. */
function inPeriod(
  ctx: Context,
  { date, days, filter }: Request,
  zone: string,
  parameters: Parameters,
): string {
  if (!date) return filter && days == null ? 'true' : hasArrivedSince(daysAgo(ctx, days ?? 1), parameters);
  const start = DateTime.fromISO(date, { zone });
  const end = start.plus({ days: 1 });
  return `a.listed_at >= ${parameters.add(start.toJSDate())} and a.listed_at < ${parameters.add(end.toJSDate())}`;
}
