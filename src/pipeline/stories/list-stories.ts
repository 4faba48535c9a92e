import { once } from 'es-toolkit/function';
import { idRanges, listArticles, type ArticleFilter } from '../../articles/index.js';
import {
  daysAgo,
  isId,
  pageSize,
  Parameters,
  readCursor,
  toPage,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import { findStories, reportsFor, type Story } from './read-stories.js';

export interface StoryListRequest extends PageRequest {
  order?: 'RECENT' | 'TRENDING' | null;
  filter?: ArticleFilter | null;
}

const ARTICLES_PER_STEP = 1500;

/**
 * A SQL table of the latest article of each story among the `articles a` that meet a condition; an article with no
 * story stands for itself. Ordered by `listed_at` and `id`, it is read by index and only as far as needed.
 */
export function latestOfEachStory(condition: string): string {
  return `(select a.id, a.listed_at, a.story_id from articles a where ${condition} and ${isLatest(condition)})`;
}

/** The SQL condition on `articles a` that no later article of its story meets the given one. */
function isLatest(condition: string): string {
  return `not exists (
    select from (select a.id, a.listed_at, a.story_id) own, articles a
    where a.story_id = own.story_id and (a.listed_at, a.id) > (own.listed_at, own.id) and ${condition} offset 0
  )`;
}

/** The stories with an article that matches the filter. */
export async function listStories(ctx: Context, request: StoryListRequest): Promise<Page<Story>> {
  const page = await (request.order === 'TRENDING' ? listTrending : listRecent)(ctx, request);
  const stories = await findStories(ctx, page.nodes);
  return { ...page, nodes: stories.filter((story) => story !== null) };
}

async function listRecent(ctx: Context, request: StoryListRequest): Promise<Page<string>> {
  const filter = request.filter ?? {};
  const condition = (parameters: Parameters): string =>
    `a.story_id is not null and ${isLatest(reportsFor(ctx.actor, { ...filter, oneByOne: true }, parameters))}`;
  const { nodes, pageInfo } = await listArticles(ctx, { ...request, filter: { ...filter, condition } }, [
    'storyId',
  ]);
  return {
    nodes: nodes.flatMap(({ storyId }) => storyId ?? []),
    pageInfo,
    count: once(async () => (await countReports(ctx, filter)).size),
  };
}

async function listTrending(ctx: Context, request: StoryListRequest): Promise<Page<string>> {
  type Place = [storyId: number, reports: number];
  const busiestFirst = (one: Place, other: Place): number => other[1] - one[1] || other[0] - one[0];
  const size = pageSize(request);
  const cursor = request.after ? readCursor(request.after, (part) => /^\d{1,14}$/.test(part), isId) : null;
  const last: Place | null = cursor && [Number(cursor[1]), Number(cursor[0])];

  const from = Math.max(daysAgo(ctx, 1).getTime() + 1, request.filter?.from?.getTime() ?? 0);
  const counts = await countReports(ctx, { ...request.filter, from: new Date(from) });
  const places = [...counts].filter((place) => !last || busiestFirst(last, place) < 0).sort(busiestFirst);
  const page = toPage(
    places,
    size,
    ([storyId, reports]) => [String(reports), String(storyId)],
    async () => counts.size,
  );
  return { ...page, nodes: page.nodes.map(([storyId]) => String(storyId)) };
}

/** By story, how many of its articles match the filter. */
async function countReports(ctx: Context, filter: ArticleFilter): Promise<Map<number, number>> {
  const counts = new Map<number, number>();
  for (const range of await idRanges(ctx, ARTICLES_PER_STEP, filter)) {
    const parameters = new Parameters();
    const [row] = await ctx.db.query<{ storyIds: number[] | null }>(
      `select json_agg(a.story_id) as "storyIds" from articles a
       where ${reportsFor(ctx.actor, { ...filter, range }, parameters)}`,
      parameters.values,
    );
    for (const storyId of row?.storyIds ?? []) counts.set(storyId, (counts.get(storyId) ?? 0) + 1);
  }
  return counts;
}
