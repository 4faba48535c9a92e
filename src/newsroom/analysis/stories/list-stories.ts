import { idRanges, type ArticleFilter, type IdRange } from '../../../articles/index.js';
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
} from '../../../platform/index.js';
import { findStories, reportsFor, type Story } from './read-stories.js';

export interface StoryListRequest extends PageRequest {
  order?: 'RECENT' | 'TRENDING' | null;
  filter?: ArticleFilter | null;
}

const ARTICLES_PER_STEP = 2000;
/** For many more, the planner would rather check every article than go newest first. */
const STORIES_PER_STEP = 100;

/** A story's place in a list: two numbers, both falling. */
interface Place {
  storyId: string;
  rank: string;
  tie: string;
}

/**
 * A SQL table of the latest article of each story among the `articles a` that meet a condition; an article with no
 * story stands for itself. Ordered by `listed_at` and `id`, it is read by index and only as far as needed.
 */
export function latestOfEachStory(condition: string): string {
  return `(
    select * from (select a.id, a.listed_at, a.story_id from articles a where ${condition}) own
    where not exists (
      select from articles a
      where a.story_id = own.story_id and (a.listed_at, a.id) > (own.listed_at, own.id) and ${condition} offset 0
    )
  )`;
}

/** The stories with an article that matches the filter. */
export async function listStories(ctx: Context, request: StoryListRequest): Promise<Page<Story>> {
  const size = pageSize(request);
  const isTrending = request.order === 'TRENDING';
  const conditionFor = (parameters: Parameters, range?: IdRange): string => {
    const reports = reportsFor(ctx.actor, { ...request.filter, range }, parameters);
    if (!isTrending) return reports;
    return `${reports} and a.listed_at > ${parameters.add(daysAgo(ctx, 1))}`;
  };
  const after = request.after ? readCursor(request.after, (part) => /^-?\d{1,14}$/.test(part), isId) : null;

  const places: Place[] = [];
  while (places.length <= size) {
    const last = places.at(-1);
    const limit = Math.min(size + 1 - places.length, STORIES_PER_STEP);
    const parameters = new Parameters();
    const start = last ? [last.rank, last.tie] : after;
    const select = (isTrending ? selectTrending : selectRecent)(conditionFor(parameters), start, parameters);
    const rows = await ctx.db.query<Place>(`${select} limit ${limit}`, parameters.values);
    places.push(...rows);
    if (rows.length < limit) break;
  }
  const page = toPage(
    places,
    size,
    ({ rank, tie }) => [rank, tie],
    () => countStories(ctx, conditionFor),
  );
  const stories = await findStories(
    ctx,
    page.nodes.map((place) => place.storyId),
  );
  return { ...page, nodes: stories.filter((story) => story !== null) };
}

function selectRecent(condition: string, after: string[] | null, parameters: Parameters): string {
  const start = after && `(${parameters.add(new Date(Number(after[0])))}, ${parameters.add(after[1])})`;
  return `select story_id as "storyId", (extract(epoch from listed_at) * 1000)::bigint as rank, id as tie
    from ${latestOfEachStory(condition)} latest ${start ? `where (listed_at, id) < ${start}` : ''}
    order by listed_at desc, id desc`;
}

function selectTrending(condition: string, after: string[] | null, parameters: Parameters): string {
  const start = after && `(${parameters.add(after[0])}::bigint, ${parameters.add(after[1])}::bigint)`;
  return `select a.story_id as "storyId", count(*) as rank, a.story_id as tie from articles a where ${condition}
    group by a.story_id ${start ? `having (count(*), a.story_id) < ${start}` : ''} order by rank desc, tie desc`;
}

async function countStories(
  ctx: Context,
  conditionFor: (parameters: Parameters, range: IdRange) => string,
): Promise<number> {
  const storyIds = new Set<number>();
  for (const range of await idRanges(ctx, ARTICLES_PER_STEP)) {
    const parameters = new Parameters();
    const [row] = await ctx.db.query<{ ids: number[] | null }>(
      `select json_agg(a.story_id) as ids from articles a where ${conditionFor(parameters, range)}`,
      parameters.values,
    );
    for (const id of row?.ids ?? []) storyIds.add(id);
  }
  return storyIds.size;
}
