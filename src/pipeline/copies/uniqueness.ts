import { isId, notFound, Refusal, type Context } from '../../platform/index.js';
import {
  encodeWords,
  findOverlaps,
  MAX_ANALYSED_CHARACTERS,
  readPassage,
  shinglesOf,
  type Uniqueness,
} from '../../text/analysis/index.js';
import { fromBytes } from '../analysis/word-codes.js';
import { runPipeline } from '../run-pipeline.js';

const MAX_COMPARED_ARTICLES = 300;
const ARTICLES_PER_SHINGLE = 2;

/**
 * Since when the text of `articles a` with `article_analyses n` has existed. A draft's age does not count,
 * or one could be opened early and filled later; a correction after publishing does not make it younger.
 */
const EXISTS_SINCE = `case a.origin when 'GATHERED' then a.created_at else least(a.published_at, n.written_at) end`;

/**
 * Compares an article with those that existed when its text was last changed; drafts do not count.
 * Wording that was its own at an earlier measurement stays so, whoever has reprinted it since.
 * Checks no permission. Call it outside a transaction.
 */
export async function measureUniqueness(
  ctx: Context,
  articleId: string,
  ownShingles: readonly number[] = [],
): Promise<Uniqueness> {
  await runPipeline(ctx, [articleId].filter(isId));
  const [article] = await ctx.db.query<{ text: string; since: string | null }>(
    `select left(a.text, $2) as text, n.written_at::text as since
     from articles a left join article_analyses n on n.article_id = a.id where a.id = $1`,
    [isId(articleId) ? articleId : 0, MAX_ANALYSED_CHARACTERS],
  );
  if (!article) throw notFound('article', articleId);
  if (!article.since) {
    throw new Refusal('CONFLICT', 'The article could not be analysed yet. It is saved, so try again later.');
  }
  const passage = readPassage(article.text);
  const own = new Set(ownShingles);
  const shingles = shinglesOf(encodeWords(passage)).filter((shingle) => !own.has(shingle));

  const earlier = await ctx.db.query<{ id: string; body: Buffer }>(
    `select sharing.article_id as id,
       (select body_words from article_analyses where article_id = sharing.article_id) as body
     from unnest($1::int[]) as own (hash),
       lateral (
         select f.article_id from fingerprints f
         where f.hash = own.hash and f.article_id <> $3 and (
           select a.status not in ('DRAFT', 'REJECTED', 'TRASHED') and (${EXISTS_SINCE}, a.id) < ($2::timestamptz, $3::bigint)
           from articles a join article_analyses n on n.article_id = a.id where a.id = f.article_id
         )
         order by f.article_id limit ${ARTICLES_PER_SHINGLE}
       ) as sharing
     group by sharing.article_id order by count(*) desc, sharing.article_id limit ${MAX_COMPARED_ARTICLES}`,
    [[...new Set(shingles)], article.since, articleId],
  );
  const sources = earlier.map(({ id, body }) => ({ id, words: fromBytes(body) }));
  return findOverlaps(passage, sources, own);
}
