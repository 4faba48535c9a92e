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

const ARTICLES_PER_STEP = 1500;

type Condition = (parameters: Parameters, range?: IdRange) => string;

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
  const conditionFor: Condition = (parameters, range) => {
    const reports = reportsFor(ctx.actor, { ...request.filter, range }, parameters);
    if (!isTrending) return reports;
    return `${reports} and a.listed_at > ${parameters.add(daysAgo(ctx, 1))}`;
  };
  const after = request.after ? readCursor(request.after, (part) => /^-?\d{1,14}$/.test(part), isId) : null;

  const parameters = new Parameters();
  const select = (isTrending ? selectTrending : selectRecent)(conditionFor(parameters), after, parameters);
  // For these filters the planner checks every article, in one long statement.
  const isByEntity = !isTrending && (request.filter?.entityId ?? request.filter?.entityType) != null;
  const places = isByEntity
    ? placesAfter(await readLatest(ctx, conditionFor), after, size + 1)
    : await ctx.db.query<Place>(`${select} limit ${size + 1}`, parameters.values);
  const page = toPage(
    places,
    size,
    ({ rank, tie }) => [rank, tie],
    async () => (await readLatest(ctx, conditionFor)).size,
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

/** An article's time in milliseconds since 1970, and its id. */
type Position = [time: number, id: number];

function newestFirst([time, id]: Position, [otherTime, otherId]: Position): number {
  return otherTime - time || otherId - id;
}

/** By story, the position of its latest article that meets the condition. Reads all articles, in steps. */
async function readLatest(ctx: Context, conditionFor: Condition): Promise<Map<number, Position>> {
  const latest = new Map<number, Position>();
  for (const range of await idRanges(ctx, ARTICLES_PER_STEP)) {
    const parameters = new Parameters();
    const [row] = await ctx.db.query<{ reports: [storyId: number, ...Position][] | null }>(
      `select json_agg(array[a.story_id, round(date_part('epoch', a.listed_at) * 1000)::bigint, a.id]) as reports
       from articles a where ${conditionFor(parameters, range)}`,
      parameters.values,
    );
    for (const [storyId, ...position] of row?.reports ?? []) {
      const known = latest.get(storyId);
      if (!known || newestFirst(position, known) < 0) latest.set(storyId, position);
    }
  }
  return latest;
}

function placesAfter(latest: Map<number, Position>, after: string[] | null, limit: number): Place[] {
  return [...latest]
    .filter(([, position]) => !after || newestFirst([Number(after[0]), Number(after[1])], position) < 0)
    .sort((one, other) => newestFirst(one[1], other[1]))
    .slice(0, limit)
    .map(([storyId, [time, id]]) => ({ storyId: String(storyId), rank: String(time), tie: String(id) }));
}
