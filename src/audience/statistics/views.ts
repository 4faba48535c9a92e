import { z } from 'zod';
import { isReleased, requireArticle } from '../../articles/index.js';
import { checkInput, inOrderOf, type Context } from '../../platform/index.js';
import { votesOrViewsChanged } from '../votes/index.js';
import { noteReading } from './reading-history.js';
import { FIRST_TODAY, identify, markOf } from './visitors.js';

export interface Views {
  direct: number;
  referred: number;
  total: number;
}

const visitSchema = z.object({
  id: z.string(),
  referrer: z.string().trim().max(8192).nullish(),
  visitorId: z.string().max(200).nullish(),
});

/** Returns whether the view counted: a visitor's first of the day (UTC) does, unless they wrote the article. */
export async function recordView(ctx: Context, input: unknown, address: string): Promise<boolean> {
  const { id, referrer, visitorId } = checkInput(visitSchema, input);
  const { authorId, status } = await requireArticle(ctx, id, ['authorId', 'status']);
  if (!isReleased(status)) return false;
  if (authorId !== null && authorId === ctx.actor.userId) return false;

  await noteReading(ctx, id);
  const [day, mark] = await markOf(ctx, identify(ctx.actor, address, visitorId), `view ${id}`);
  return ctx.transaction(async (tx) => {
    const counted = await tx.prepared(
      `with ${FIRST_TODAY}
       insert into daily_views as v (article_id, day, direct, referred)
       select $3, day, 1 - $4::int, $4::int from first_today
       on conflict (article_id, day) do update
       set direct = v.direct + excluded.direct, referred = v.referred + excluded.referred
       returning 1`,
      [day, mark, id, referrer ? 1 : 0],
    );
    if (counted.length > 0 && authorId) await tx.emit(votesOrViewsChanged, { authorId }, { key: authorId });
    return counted.length > 0;
  });
}

export async function viewsOfArticles(ctx: Context, articleIds: readonly string[]): Promise<Views[]> {
  const rows = await ctx.db.prepared<Views & { id: string }>(
    `select article_id as id, sum(direct)::int as direct, sum(referred)::int as referred,
       sum(direct + referred)::int as total
     from daily_views where article_id = any($1) group by article_id`,
    [articleIds],
  );
  return inOrderOf(articleIds, rows).map((row) => row ?? { direct: 0, referred: 0, total: 0 });
}
