// All that a story shows is worked out from the articles that the caller may read, so a private one leaves no trace.
import {
  findArticles,
  listedFor,
  readableText,
  visibleTo,
  type ArticleFilter,
} from '../../articles/index.js';
import {
  daysAgo,
  groupedBy,
  inSteps,
  isId,
  Parameters,
  type Actor,
  type Context,
} from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { findSourceLabels, type SourceLabel } from '../../intake/index.js';
import { MAX_TEXTS } from '../analysis/summaries.js';

const LONGEST_BORROWED_TITLE = 120;
const STORIES_PER_STEP = 100;
const SUMMARIES_PER_STEP = 400;

export interface Story {
  id: string;
  title: string;
  firstArticleId: string;
  startedAt: Date;
  updatedAt: Date;
  articleCount: number;
  lastDayCount: number;
  isNew: boolean;
  trend: 'RISING' | 'STEADY' | 'FADING' | 'QUIET';
}

export interface StoryDay {
  day: Date;
  articleCount: number;
}

interface ArticlesRequest {
  storyId: string;
  limit: number;
}

/** The SQL condition on `articles a` for the reports that a caller's stories are made of. */
export function reportsFor(actor: Actor, filter: ArticleFilter, parameters: Parameters): string {
  return `${listedFor(actor, filter, parameters)} and a.story_id is not null`;
}

/** One story for each id, in the ids' order; null where the caller may read none of its articles. */
export function findStories(ctx: Context, ids: readonly string[]): Promise<(Story | null)[]> {
  return inSteps(ids, STORIES_PER_STEP, (step) => readStories(ctx, step));
}

async function readStories(ctx: Context, ids: string[]): Promise<(Story | null)[]> {
  const parameters = new Parameters();
  const reports = `articles a where a.story_id = s.id and ${reportsFor(ctx.actor, {}, parameters)}`;
  const [dayAgo, twoDaysAgo] = [daysAgo(ctx, 1), daysAgo(ctx, 2)];
  const rows = await ctx.db.query<Omit<Story, 'isNew' | 'trend'> & { askedId: string; twoDayCount: number }>(
    `select s.asked_id as "askedId", s.id, earliest.*, counts.*
     from (
       select id as asked_id, coalesce(merged_into_id, id) as id from stories
       where id = any(${parameters.add([...new Set(ids)].filter(isId))})
     ) s,
     lateral (
       select a.id as "firstArticleId", a.listed_at as "startedAt",
         coalesce(nullif(a.title, ''),
           split_part(left(${readableText(ctx.actor, parameters)}, ${LONGEST_BORROWED_TITLE}), e'\\n', 1)) as title
       from ${reports} order by a.listed_at, a.id limit 1
     ) earliest,
     lateral (
       select max(a.listed_at) as "updatedAt", count(*)::int as "articleCount",
         count(*) filter (where a.listed_at > ${parameters.add(dayAgo)})::int as "lastDayCount",
         count(*) filter (where a.listed_at > ${parameters.add(twoDaysAgo)})::int as "twoDayCount"
       from ${reports}
     ) counts`,
    parameters.values,
  );
  const stories = new Map<string, Story>();
  for (const { askedId, twoDayCount, ...story } of rows) {
    stories.set(askedId, {
      ...story,
      title: toSingleLine(story.title) || 'Untitled',
      isNew: story.startedAt > dayAgo,
      trend: trendOf(story.lastDayCount, twoDayCount - story.lastDayCount),
    });
  }
  return ids.map((id) => stories.get(id) ?? null);
}

function trendOf(lastDay: number, dayBefore: number): Story['trend'] {
  if (lastDay === dayBefore) return lastDay === 0 ? 'QUIET' : 'STEADY';
  return lastDay > dayBefore ? 'RISING' : 'FADING';
}

/** For each story, the days (in UTC) on which it was reported, earliest first. */
export function findStoryTimelines(ctx: Context, ids: readonly string[]): Promise<StoryDay[][]> {
  return inSteps(ids, STORIES_PER_STEP, (step) => readTimelines(ctx, step));
}

async function readTimelines(ctx: Context, ids: string[]): Promise<StoryDay[][]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<StoryDay & { storyId: string }>(
    `select a.story_id as "storyId", date_trunc('day', a.listed_at, 'UTC') as day, count(*)::int as "articleCount"
     from articles a where a.story_id = any(${parameters.add(ids)}) and ${reportsFor(ctx.actor, {}, parameters)}
     group by 1, 2 order by 2`,
    parameters.values,
  );
  return groupedBy(ids, rows, (row) => row.storyId);
}

/** For each story, the sources that carried its articles or their copies, in the order that they took it up. */
export function findStorySources(ctx: Context, ids: readonly string[]): Promise<SourceLabel[][]> {
  return inSteps(ids, STORIES_PER_STEP, (step) => readSources(ctx, step));
}

async function readSources(ctx: Context, ids: string[]): Promise<SourceLabel[][]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<{ storyId: string; sourceId: string }>(
    `select a.story_id as "storyId", source.id as "sourceId"
     from articles a, unnest(a.source_ids) as source (id)
     where a.story_id = any(${parameters.add(ids)}) and ${visibleTo(ctx.actor, parameters)}
     group by 1, 2 order by min(a.listed_at), 2`,
    parameters.values,
  );
  const labels = await findSourceLabels(
    ctx,
    rows.map((row) => row.sourceId),
  );
  const labelled = rows.map(({ storyId }, index) => ({ storyId, label: labels[index] }));
  return groupedBy(ids, labelled, (row) => row.storyId).map((own) => own.flatMap(({ label }) => label ?? []));
}

/** For each story, the ids of its earliest articles. */
export function findStoryArticleIds(ctx: Context, requests: readonly ArticlesRequest[]): Promise<string[][]> {
  return inSteps(requests, STORIES_PER_STEP, (step) => readArticleIds(ctx, step));
}

async function readArticleIds(ctx: Context, requests: ArticlesRequest[]): Promise<string[][]> {
  const parameters = new Parameters();
  const storyIds = parameters.add(requests.map((request) => request.storyId));
  const limits = parameters.add(requests.map((request) => request.limit));
  const rows = await ctx.db.query<{ ids: string[] }>(
    `select array(
       select a.id::text from articles a where a.story_id = r.id and ${reportsFor(ctx.actor, {}, parameters)}
       order by a.listed_at, a.id limit r.size
     ) as ids
     from unnest(${storyIds}::bigint[], ${limits}::int[]) with ordinality as r (id, size, place) order by place`,
    parameters.values,
  );
  return rows.map((row) => row.ids);
}

/** For each story, the summaries of its earliest articles. */
export async function findStorySummaries(ctx: Context, ids: readonly string[]): Promise<string[][]> {
  const articleIds = await findStoryArticleIds(
    ctx,
    ids.map((storyId) => ({ storyId, limit: MAX_TEXTS })),
  );
  const articles = await inSteps([...new Set(articleIds.flat())], SUMMARIES_PER_STEP, (step) =>
    findArticles(ctx, step, ['summary']),
  );
  const summaries = new Map(articles.map((article) => [article?.id, article?.summary]));
  return articleIds.map((own) => own.flatMap((id) => summaries.get(id) ?? []));
}
