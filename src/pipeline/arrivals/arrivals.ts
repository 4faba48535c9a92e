// An article arrives when it is analysed and readable. Arrivals are numbered, and a mail subscription remembers the last it covered.
import { IS_RELEASED } from '../../articles/index.js';
import { daysAgo, defineEvent, takeLock, type Context, type Queryable } from '../../platform/index.js';

/** Editing or analysing an older article again, or importing an archive, is no news. */
const NEW_FOR_DAYS = 7;
/** Well over the week that a subscription waits. */
const KEPT_DAYS = 30;

export interface Arrival {
  id: string;
  isPublic: boolean;
  isWritten: boolean;
  /** It arrived before, while it was private. */
  isKnownToStaff: boolean;
}

export const articlesArrived = defineEvent<Arrival[]>('articles arrived');

export async function announceArticles(ctx: Context, ids: string[]): Promise<void> {
  await ctx.transaction(async (tx) => {
    // Numbers must be committed in order, or a subscription could pass one that is still to come.
    await takeLock(tx, 'arrivals');
    const arrived = await tx.query<Arrival>(
      `insert into arrivals (article_id, is_public, is_written, arrived_at)
       select a.id, a.is_public, a.origin = 'WRITTEN', $2 from articles a
       where a.id = any($1) and ${IS_RELEASED}
         and (a.listed_at > $3 or (a.source_id is not null and a.created_at > $3))
         and not (case when a.is_public then a.repeats_public else a.duplicate_of_id is not null end)
       order by a.id for key share of a
       on conflict do nothing
       returning article_id as id, is_public as "isPublic", is_written as "isWritten",
         exists (select from arrivals earlier where earlier.article_id = arrivals.article_id) as "isKnownToStaff"`,
      [ids, ctx.now(), daysAgo(ctx, NEW_FOR_DAYS)],
    );
    if (arrived.length > 0) await tx.emit(articlesArrived, arrived);
  });
}

/** An article that is published again arrives again, for those who have not had it. */
export async function withdrawArrival(tx: Queryable, { articleId }: { articleId: string }): Promise<void> {
  await tx.query('delete from arrivals where article_id = $1', [articleId]);
}

export async function lastArrival(db: Queryable): Promise<string> {
  const [row] = await db.query<{ id: string | null }>('select max(id) as id from arrivals');
  return row?.id ?? '0';
}

export async function forgetOldArrivals(ctx: Context): Promise<void> {
  await ctx.db.query('delete from arrivals where arrived_at < $1', [daysAgo(ctx, KEPT_DAYS)]);
}
