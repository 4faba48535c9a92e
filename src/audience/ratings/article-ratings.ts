import { checkLimit, inOrderOf, Parameters, type Context } from '../../platform/index.js';
import { during, inScope, onDaysOf, type Scope } from '../statistics/index.js';
import { IS_RELEASED } from '../../articles/index.js';
import { readWeights, trackRecordSql } from './author-ratings.js';
import { ratingOf, type TrackRecord } from './rating-formula.js';

const MAX_TOP_ARTICLES = 100;
/** The best rated are looked for among this many of the most read and most voted on. */
const CANDIDATES = 1000;

/** An article is rated as an author who had written nothing else would be. Null for one that is not out. */
export async function ratingsOfArticles(ctx: Context, ids: readonly string[]): Promise<(number | null)[]> {
  const weights = await readWeights(ctx.db);
  const records = await ctx.db.query<TrackRecord & { id: string }>(
    `select a.id, record.* from articles a, lateral (${trackRecordSql('article_id = a.id')}) record
     where a.id = any($1) and ${IS_RELEASED}`,
    [ids],
  );
  return inOrderOf(ids, records).map((record) => record && ratingOf(record, weights));
}

/** The ids of the best among the articles that were read or voted on in the period. */
export async function topArticles(
  ctx: Context,
  scope: Scope,
  { by, limit }: { by: 'RATING' | 'VIEWS'; limit: number },
): Promise<string[]> {
  const size = checkLimit('limit', limit, MAX_TOP_ARTICLES);
  const parameters = new Parameters();
  const order = `${by === 'RATING' ? 'votes desc,' : ''} views desc, article_id desc`;
  // Summed apart, each table can be read in its key's order, and needs no hash table that spills to disk.
  const rows = await ctx.db.query<{ id: string }>(
    `select a.id from (
       select article_id, coalesce(views, 0) as views, coalesce(votes, 0) as votes
       from (select article_id, sum(direct + referred) as views from daily_views
           where ${onDaysOf(scope, parameters)} group by 1) viewed
         full join (select article_id, count(*) as votes from votes
           where ${during('voted_at', scope, parameters)} group by 1) voted using (article_id)
       order by ${order} offset 0
     ) attention, lateral (
       select a.id from articles a
       where a.id = article_id and ${inScope(ctx.actor, scope, parameters)} limit 1
     ) a
     order by ${order}
     limit ${by === 'RATING' ? CANDIDATES : size}`,
    parameters.values,
  );
  const ids = rows.map((row) => row.id);
  if (by === 'VIEWS') return ids;
  const ratings = await ratingsOfArticles(ctx, ids);
  return ids
    .map((id, position) => ({ id, rating: ratings[position] ?? 0 }))
    .sort((a, b) => b.rating - a.rating)
    .slice(0, size)
    .map(({ id }) => id);
}
