import { isId, notFound, type Context } from '../../platform/index.js';
import { sharedShare, shinglesOf } from '../../text/analysis/index.js';
import { analyseArticles } from './analyse-articles.js';
import { fromBytes } from './word-codes.js';

const MAX_COMPARED_ARTICLES = 300;
const ARTICLES_PER_SHINGLE = 2;

/**
 * Since when the text of `articles a` with `article_analyses n` has existed. A draft's age does not count,
 * or one could be opened early and filled later; a correction after publishing does not make it younger.
 */
const EXISTS_SINCE = `case a.origin when 'GATHERED' then a.created_at else least(a.published_at, n.written_at) end`;

/**
 * The share of an article's words, from 0 to 1, that no earlier article has in the same order; drafts do not
 * count as earlier articles. An article with no words gets 0. Checks no permission. Call it outside a transaction.
 */
export async function measureUniqueness(ctx: Context, articleId: string): Promise<number> {
  await analyseArticles(ctx, { articleIds: [articleId] });
  const [article] = await ctx.db.query<{ body: Buffer; since: string }>(
    `select n.body_words as body, (${EXISTS_SINCE})::text as since
     from articles a join article_analyses n on n.article_id = a.id where a.id = $1`,
    [isId(articleId) ? articleId : 0],
  );
  if (!article) throw notFound('article', articleId);
  const words = fromBytes(article.body);
  if (words.length === 0) return 0;

  const earlier = await ctx.db.query<{ body: Buffer }>(
    `select (select body_words from article_analyses where article_id = sharing.article_id) as body
     from unnest($1::int[]) as own (hash),
       lateral (
         select f.article_id from fingerprints f
         where f.hash = own.hash and (
           select a.status <> 'DRAFT' and (${EXISTS_SINCE}, a.id) < ($2::timestamptz, $3::bigint)
           from articles a join article_analyses n on n.article_id = a.id where a.id = f.article_id
         )
         order by f.article_id limit ${ARTICLES_PER_SHINGLE}
       ) as sharing
     group by sharing.article_id order by count(*) desc, sharing.article_id limit ${MAX_COMPARED_ARTICLES}`,
    [[...new Set(shinglesOf(words))], article.since, articleId],
  );
  return (
    1 -
    sharedShare(
      words,
      earlier.map(({ body }) => fromBytes(body)),
    )
  );
}
