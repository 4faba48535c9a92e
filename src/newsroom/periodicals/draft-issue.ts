import { randomUUID } from 'node:crypto';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { requirePermission, VISITOR } from '../../accounts/index.js';
import { bindTopic, listedFor, moneySchema, type ArticleFilter } from '../../articles/index.js';
import {
  checkInput,
  daysAgo,
  Parameters,
  Refusal,
  requireRow,
  type Actor,
  type Context,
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
import type { Periodical } from './periodical.entity.js';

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
  issue: Omit<Periodical, 'id' | 'isReady' | 'price'> & Partial<Pick<Periodical, 'price'>>;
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
  const found = digest
    ? await entriesFor(chooserOf(ctx, request), ctx.db, digest.id)
    : await findMatches(ctx, request, timeZone, limit + 1);
  // A public issue reaches readers at once. Checked last, so that it covers the entries just read.
  if (digest && (request.public || request.digestVersion != null)) {
    await ctx.transaction((tx) => lockSeenDigest(ctx, tx, digest.id, request.digestVersion));
  }
  if (found.length === 0 && digest) {
    // It may be empty because it has just been deleted.
    await requireRow(ctx.db, DigestEntity, digest.id);
    throw new Refusal('BAD_USER_INPUT', 'This digest holds no article.');
  }
  const createdAt = ctx.now();
  const issue = {
    uuid: randomUUID(),
    title: request.title ?? digest?.title ?? DEFAULT_TITLE,
    date: request.date ?? DateTime.fromJSDate(createdAt, { zone: timeZone }).toFormat('yyyy-MM-dd'),
    timeZone,
    isPublic: request.public ?? false,
    price: request.price,
    createdAt,
  };
  const chosen = found.slice(0, limit);
  return {
    issue,
    entries: digest
      ? chosen
      : await arrange(
          ctx,
          issue,
          chosen.map((entry) => entry.articleId),
        ),
    isTruncated: found.length > limit,
  };
}

/** For articles that no editor has put in order. */
async function arrange(ctx: Context, issue: Draft['issue'], articleIds: string[]): Promise<Entry[]> {
  const articles = await ctx.db.query<{ id: string; sourceId: string | null }>(
    `select id, source_id as "sourceId" from unnest($1::bigint[]) with ordinality as chosen (id, position)
       join articles using (id) order by chosen.position`,
    [articleIds],
  );
  const ordered = inFrontPageOrder(articles, await readSiteFronts(ctx, issue, articles));
  return ordered.map(({ id }) => ({ articleId: id, annotation: null }));
}

/** Chosen as a visitor, a public issue takes public reports in place of private ones. */
function chooserOf(ctx: Context, request: Request): Actor {
  return request.public ? VISITOR : ctx.actor;
}

async function findMatches(ctx: Context, request: Request, zone: string, limit: number): Promise<Entry[]> {
  const parameters = new Parameters();
  const conditions = [
    listedFor(chooserOf(ctx, request), await bindTopic(ctx, request.filter ?? {}), parameters),
    `a.status in ('GATHERED', 'PUBLISHED')`,
  ];
  const days = request.days ?? (request.filter ? null : 1);
  if (request.date) {
    const start = DateTime.fromISO(request.date, { zone });
    conditions.push(
      `a.listed_at >= ${parameters.add(start.toJSDate())}`,
      `a.listed_at < ${parameters.add(start.plus({ days: 1 }).toJSDate())}`,
    );
  } else if (days !== null) {
    conditions.push(hasArrivedSince(daysAgo(ctx, days), parameters));
  }
  return ctx.db.query(
    `select a.id as "articleId", null as annotation from articles a where ${conditions.join(' and ')}
     order by a.listed_at desc, a.id desc limit ${limit}`,
    parameters.values,
  );
}
