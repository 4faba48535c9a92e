import { defineEvent, inOrderOf, takeLock, type Context } from '../../platform/index.js';
import { setRating } from '../../newsroom/assignments/index.js';
import { NO_RECORD, ratingOf, ratingPartsOf, type RatingPart, type TrackRecord } from './rating-formula.js';

/** One of the author's articles got a vote or a view. */
export const authorNoticed = defineEvent<{ authorId: string }>('author noticed');

const TRACK_RECORD = `
  with published as (select id from articles where author_id = $1 and status = 'PUBLISHED')
  select * from
    (select count(*)::int as articles, coalesce(sum(uniqueness), 0) as "uniquenessSum"
     from submissions where article_id in (select id from published)) writing,
    (select count(*)::int as votes, coalesce(sum(stars), 0)::float8 as "starsSum"
     from votes where article_id in (select id from published)) voting,
    (select coalesce(sum(direct), 0)::float8 as "directViews", coalesce(sum(referred), 0)::float8 as "referredViews"
     from daily_views where article_id in (select id from published)) reading`;

/** Starts from the recorded events every time, so a repeated or late job cannot make the rating drift. */
export async function recomputeRating(
  ctx: Context,
  { authorId }: { authorId: string | null },
): Promise<void> {
  if (authorId === null) return;
  await ctx.transaction(async (tx) => {
    // Or an older reading could be written over a newer one.
    await takeLock(tx, `rating of ${authorId}`);
    const [record = NO_RECORD] = await tx.query<TrackRecord>(TRACK_RECORD, [authorId]);
    await tx.query(
      `insert into track_records (author_id, record) values ($1, $2)
       on conflict (author_id) do update set record = excluded.record`,
      [authorId, record],
    );
    await setRating(tx, authorId, ratingOf(record));
  });
}

export async function ratingPartsOfAuthors(ctx: Context, ids: readonly string[]): Promise<RatingPart[][]> {
  const rows = await ctx.db.query<{ id: string; record: TrackRecord }>(
    'select author_id as id, record from track_records where author_id = any($1)',
    [ids],
  );
  return inOrderOf(ids, rows).map((row) => ratingPartsOf(row?.record ?? NO_RECORD));
}
