import { z } from 'zod';
import { listedFor, type ArticleFilter } from '../../articles/index.js';
import { CategoryEntity, findEntitiesById } from '../../newsroom/analysis/index.js';
import { isId, notFound, Parameters, requireRow, shortText, type Context } from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { searchArticles } from '../search/index.js';
import { requireTopic } from '../topics/index.js';

const id = z.string().refine(isId, 'must be an id').nullish();

/** The part of an article filter that can be followed: what an article is about, not when or at which step it is. */
export const interestSchema = z.object({
  categoryId: id,
  topicId: id,
  entityId: id,
  sourceId: id,
  storyId: id,
  authorId: id,
  language: shortText(35).nullish(),
  tonality: z.enum(['POSITIVE', 'NEUTRAL', 'NEGATIVE']).nullish(),
  origin: z.enum(['GATHERED', 'WRITTEN']).nullish(),
  query: shortText(4000).nullish(),
});

export type Interest = z.infer<typeof interestSchema>;

/** Staff can also see drafts, which are never delivered. */
export const IS_RELEASED = "a.status in ('GATHERED', 'PUBLISHED')";

/** The originals that match and that the actor may read: a search's best first, others newest first. */
export async function matchInterest(
  ctx: Context,
  { query, ...subject }: Interest,
  among: (parameters: Parameters) => string,
  limit: number,
): Promise<{ ids: string[]; total: number }> {
  const filter: ArticleFilter = {
    ...subject,
    condition: (parameters) => `${IS_RELEASED} and ${among(parameters)}`,
  };
  if (query) {
    const page = await searchArticles(ctx, { query, filter, first: limit }, []);
    const ids = page.nodes.map((article) => article.id);
    return { ids, total: page.pageInfo.hasNextPage ? await page.count() : ids.length };
  }
  const parameters = new Parameters();
  const rows = await ctx.db.query<{ id: string; total: number }>(
    `select a.id, count(*) over ()::int as total from articles a where ${listedFor(ctx.actor, filter, parameters)}
     order by a.listed_at desc, a.id desc limit ${limit}`,
    parameters.values,
  );
  return { ids: rows.map((row) => row.id), total: rows[0]?.total ?? 0 };
}

/** A name for the interest. Refuses one that could never match, such as a malformed search. */
export async function describeInterest(ctx: Context, interest: Interest): Promise<string> {
  const { categoryId, topicId, entityId, query } = interest;
  const names: string[] = [];
  if (categoryId) names.push((await requireRow(ctx.db, CategoryEntity, categoryId)).name);
  if (topicId) names.push(toSingleLine((await requireTopic(ctx, topicId)).words.slice(0, 80)));
  if (entityId) names.push(await nameOfEntity(ctx, entityId));
  if (query) {
    await searchArticles(ctx, { query, first: 0 }, []);
    names.push(toSingleLine(query.slice(0, 80)));
  }
  return names.join(', ') || 'New articles';
}

/** An entity exists for the actor only if an article that they may read mentions it. */
async function nameOfEntity(ctx: Context, entityId: string): Promise<string> {
  const [entity] = await findEntitiesById(ctx, [entityId]);
  if (!entity) throw notFound('entity', entityId);
  return entity.name;
}
