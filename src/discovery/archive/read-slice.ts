import { listArticles, lockedFor, type ArticleFilter } from '../../articles/index.js';
import {
  findWrittenEntities,
  readEntityTypes,
  readStoredEntities,
  type WrittenEntity,
} from '../../pipeline/index.js';
import { mapPaced, type Context, type Parameters } from '../../platform/index.js';
import type { Period } from '../../text/questions/index.js';
import { searchArticles } from '../search/index.js';

export interface Slice {
  /** What to search for. Without it, the newest articles are taken. */
  query: string | null;
  period: Partial<Period> | null;
  filter?: ArticleFilter;
  limit: number;
  order?: 'DATE';
  after?: string | null;
}

export interface ArchivedArticle {
  id: string;
  day: string;
  /** One for each way that the article writes an entity. Its types include those above them. */
  names: (WrittenEntity & { types: string[] })[];
}

/** The articles of a part of the archive whose whole text the caller may read. */
export async function readSlice(
  ctx: Context,
  { query, period, filter: given, limit, order, after }: Slice,
): Promise<{ articles: ArchivedArticle[]; next: string | null }> {
  const filter = {
    ...given,
    condition: (parameters: Parameters) => `not ${lockedFor(ctx.actor, parameters)}`,
    from: period?.from ? new Date(`${period.from}T00:00:00Z`) : null,
    to: period?.to ? new Date(`${period.to}T23:59:59.999Z`) : null,
  };
  const request = { filter, first: limit, after };
  const { nodes, pageInfo } = await (query
    ? searchArticles(ctx, { ...request, query, order }, ['listedAt'])
    : listArticles(ctx, request, ['listedAt']));
  const written = await findWrittenEntities(
    ctx,
    nodes.map(({ id }) => id),
  );
  const types = await readTypes(ctx, written.flat());
  const articles = await mapPaced(nodes.entries(), ([place, { id, listedAt }]) => ({
    id,
    day: listedAt.toISOString().slice(0, 10),
    names: (written[place] ?? []).map((name) =>
      Object.assign(name, { types: types.get(name.entityId) ?? [] }),
    ),
  }));
  return { articles, next: pageInfo.hasNextPage ? pageInfo.endCursor : null };
}

async function readTypes(ctx: Context, names: WrittenEntity[]): Promise<Map<string, string[]>> {
  const known = await readEntityTypes(ctx.db);
  const entities = await readStoredEntities(
    ctx,
    names.map(({ entityId }) => entityId),
  );
  return new Map(
    await mapPaced(entities, ({ id, types }) => [
      id,
      types.flatMap((type) => known.get(type)?.lineage ?? []),
    ]),
  );
}
