import { sum } from 'es-toolkit/math';
import { mapValues } from 'es-toolkit/object';
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import {
  checkInput,
  groupedBy,
  inOrderOf,
  readSetting,
  takeLock,
  writeSetting,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { setRating } from '../../newsroom/assignments/index.js';
import { dayOf, type Period } from '../statistics/index.js';
import {
  DEFAULT_WEIGHTS,
  NO_RECORD,
  ratingOf,
  ratingPartsOf,
  type RatingPart,
  type RatingWeights,
  type TrackRecord,
} from './rating-formula.js';

export interface RatingPoint {
  day: Date;
  rating: number;
}

/** Without it, a rating from older events or weights could be written over a newer one. */
const RATING_LOCK = 'rating authors';

const SETTING = 'rating weights';

const weight = z.number().min(0).max(1000);
const weightsSchema = z
  .object({ stars: weight, uniqueness: weight, directViews: weight, referredViews: weight })
  .refine(
    (weights) => Object.values(weights).some((value) => value > 0),
    'At least one weight must be above 0.',
  );

/** SQL for the `TrackRecord` of the articles whose `article_id` meets a condition. */
export function trackRecordSql(isCounted: string): string {
  return `select * from
    (select count(*)::int as articles, coalesce(sum(uniqueness), 0) as "uniquenessSum" from submissions where ${isCounted}) writing,
    (select count(*)::int as votes, coalesce(sum(stars), 0)::float8 as "starsSum" from votes where ${isCounted}) voting,
    (select coalesce(sum(direct), 0)::float8 as "directViews", coalesce(sum(referred), 0)::float8 as "referredViews"
     from daily_views where ${isCounted}) reading`;
}

const TRACK_RECORD = `with published as (select id from articles where author_id = $1 and status = 'PUBLISHED')
  ${trackRecordSql('article_id in (select id from published)')}`;

/** Starts from the recorded events every time, so a repeated or late job cannot make the rating drift. */
export async function recomputeRating(
  ctx: Context,
  { authorId }: { authorId: string | null },
): Promise<void> {
  if (authorId === null) return;
  await ctx.transaction(async (tx) => {
    await takeLock(tx, RATING_LOCK);
    // The account may have been deleted since the job was queued.
    if ((await tx.query('select from users where id = $1 for key share', [authorId])).length === 0) return;
    const [record = NO_RECORD] = await tx.query<TrackRecord>(TRACK_RECORD, [authorId]);
    await tx.query(
      `insert into track_records (author_id, record) values ($1, $2)
       on conflict (author_id) do update set record = excluded.record`,
      [authorId, record],
    );
    await storeRating(tx, authorId, ratingOf(record, await readWeights(tx)), ctx.now());
  });
}

export async function readWeights(db: Queryable): Promise<RatingWeights> {
  return (await readSetting<RatingWeights>(db, SETTING)) ?? DEFAULT_WEIGHTS;
}

export function ratingWeights(ctx: Context): Promise<RatingWeights> {
  requirePermission(ctx.actor, 'read statistics');
  return readWeights(ctx.db);
}

/** They are scaled to add up to 1. Every author's rating follows at once. Earlier days of the history stay as they were. */
export function setRatingWeights(ctx: Context, input: unknown): Promise<RatingWeights> {
  requirePermission(ctx.actor, 'set rating weights');
  const given = checkInput(weightsSchema, input);
  const total = sum(Object.values(given));
  const weights = mapValues(given, (weight) => weight / total);
  return ctx.transaction(async (tx) => {
    await takeLock(tx, RATING_LOCK);
    await writeSetting(tx, SETTING, weights);
    const rows = await tx.query<{ id: string; record: TrackRecord }>(
      'select author_id as id, record from track_records for key share',
    );
    for (const { id, record } of rows) await storeRating(tx, id, ratingOf(record, weights), ctx.now());
    return weights;
  });
}

async function storeRating(tx: Queryable, authorId: string, rating: number, now: Date): Promise<void> {
  await setRating(tx, authorId, rating);
  await tx.query(
    `insert into rating_history (author_id, day, rating) values ($1, $2, $3)
     on conflict (author_id, day) do update set rating = excluded.rating`,
    [authorId, dayOf(now), rating],
  );
}

/** A history opens with the rating that the author brought into the period. */
export async function ratingHistories(
  ctx: Context,
  keys: readonly (Period & { id: string })[],
): Promise<RatingPoint[][]> {
  const rows = await ctx.db.query<RatingPoint & { position: string }>(
    `select k.position, greatest(h.day, k.first_day)::timestamp at time zone 'UTC' as day, h.rating
     from unnest($1::bigint[], $2::date[], $3::date[]) with ordinality as k (id, first_day, last_day, position)
     join rating_history h on h.author_id = k.id and h.day <= k.last_day and h.day >= coalesce(
       (select max(day) from rating_history where author_id = k.id and day <= k.first_day), k.first_day)
     order by h.day`,
    [keys.map(({ id }) => id), keys.map(({ from }) => dayOf(from)), keys.map(({ to }) => dayOf(to))],
  );
  const positions = keys.map((_, index) => String(index + 1));
  return groupedBy(positions, rows, (row) => row.position);
}

export async function ratingPartsOfAuthors(ctx: Context, ids: readonly string[]): Promise<RatingPart[][]> {
  const rows = await ctx.db.query<{ id: string; record: TrackRecord }>(
    'select author_id as id, record from track_records where author_id = any($1)',
    [ids],
  );
  const weights = await readWeights(ctx.db);
  return inOrderOf(ids, rows).map((row) => ratingPartsOf(row?.record ?? NO_RECORD, weights));
}
