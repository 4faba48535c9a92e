import { requirePermission, requireUserId } from '../../accounts/index.js';
import { isReleased, requireArticle } from '../../articles/index.js';
import { defineEvent, inOrderOf, Refusal, type Context, type Transaction } from '../../platform/index.js';

/** On one of the author's articles. */
export const votesOrViewsChanged = defineEvent<{ authorId: string }>('votes or views changed');

export interface Stars {
  average: number | null;
  count: number;
  mine: number | null;
}

export async function rateArticle(ctx: Context, id: string, stars: number): Promise<void> {
  requirePermission(ctx.actor, 'rate articles');
  const userId = requireUserId(ctx.actor);
  if (!Number.isInteger(stars) || stars < 1 || stars > 5) {
    throw new Refusal('BAD_USER_INPUT', 'stars must be a whole number from 1 to 5.');
  }
  const { authorId, status } = await requireArticle(ctx, id, ['authorId', 'status']);
  if (authorId === userId) throw new Refusal('FORBIDDEN', 'You cannot rate your own article.');
  if (!isReleased(status)) {
    throw new Refusal('CONFLICT', 'An article cannot be rated before it is published.');
  }

  await ctx.transaction(async (tx) => {
    await tx.query(
      `insert into votes (article_id, user_id, stars, voted_at) values ($1, $2, $3, $4)
       on conflict (article_id, user_id) do update set stars = excluded.stars, voted_at = excluded.voted_at`,
      [id, userId, stars, ctx.now()],
    );
    if (authorId) await tx.emit(votesOrViewsChanged, { authorId }, { key: authorId });
  });
  if (authorId) await ctx.runJobsNow(votesOrViewsChanged, { authorId });
}

export async function starsOfArticles(ctx: Context, articleIds: readonly string[]): Promise<Stars[]> {
  const rows = await ctx.db.prepared<Stars & { id: string }>(
    `select article_id as id, avg(stars)::float8 as average, count(*)::int as count,
       max(stars) filter (where user_id = $2) as mine
     from votes where article_id = any($1) group by article_id`,
    [articleIds, ctx.actor.userId],
  );
  return inOrderOf(articleIds, rows).map((row) => row ?? { average: null, count: 0, mine: null });
}

/** Takes back a person's stars, and has the ratings that rested on them worked out again. */
export async function eraseVotes(tx: Transaction, userId: string): Promise<void> {
  const authors = await tx.query<{ authorId: string }>(
    `with erased as (delete from votes where user_id = $1 returning article_id)
     select distinct author_id as "authorId" from articles
     where id in (select article_id from erased) and author_id is not null`,
    [userId],
  );
  for (const { authorId } of authors) await tx.emit(votesOrViewsChanged, { authorId }, { key: authorId });
}
