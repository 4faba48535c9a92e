import { z } from 'zod';
import { IS_RELEASED, listReleased, type ArticleFilter } from '../../articles/index.js';
import { CategoryEntity, findEntitiesById } from '../../pipeline/index.js';
import {
  isId,
  notFound,
  requireRow,
  shortText,
  type Context,
  type Page,
  type Parameters,
} from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { searchArticles } from '../../discovery/search/index.js';
import { requireTopic } from '../../discovery/topics/index.js';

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

const HITS_PER_PAGE = 100;

/** All the originals that match and that the actor may read: a search's best first, others newest first. */
export async function matchInterest(
  ctx: Context,
  { query, ...subject }: Interest,
  among: (parameters: Parameters) => string,
): Promise<string[]> {
  if (!query) return (await listReleased(ctx, { ...subject, condition: among }, [])).map(({ id }) => id);
  const filter: ArticleFilter = {
    ...subject,
    condition: (parameters) => `${IS_RELEASED} and ${among(parameters)}`,
  };
  const ids = new Set<string>();
  for (let after: string | null = null; ;) {
    const { nodes, pageInfo }: Page<{ id: string }> = await searchArticles(
      ctx,
      { query, filter, first: HITS_PER_PAGE, after },
      [],
    );
    for (const article of nodes) ids.add(article.id);
    if (!pageInfo.hasNextPage) return [...ids];
    after = pageInfo.endCursor;
  }
}

/** A name for the interest. Refuses one that could never match, such as a malformed search. */
export async function describeInterest(ctx: Context, interest: Interest): Promise<string> {
  const { categoryId, topicId, entityId, query } = interest;
  const names: string[] = [];
  if (categoryId) names.push((await requireRow(ctx.db, CategoryEntity, categoryId)).name);
  if (topicId) names.push(toSingleLine((await requireTopic(ctx, topicId)).words.slice(0, 80)));
  if (entityId) {
    // An entity exists for the actor only if an article that they may read mentions it.
    const [entity] = await findEntitiesById(ctx, [entityId]);
    if (!entity) throw notFound('entity', entityId);
    names.push(entity.name);
  }
  if (query) {
    await searchArticles(ctx, { query, first: 0 }, []);
    names.push(toSingleLine(query.slice(0, 80)));
  }
  return names.join(', ') || 'New articles';
}
