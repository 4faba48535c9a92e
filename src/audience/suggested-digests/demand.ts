// What readers have wanted lately: what they read most, and what they looked for in vain.
import { VISITOR } from '../../accounts/index.js';
import { daysAgo, Parameters, Refusal, type Context } from '../../platform/index.js';
import { rankArticles } from '../../discovery/search/index.js';
import { dayOf, labelsOfTraits, listMissedSearches, valuesOf } from '../statistics/index.js';
import { IS_RELEASED, releasedFor } from '../../articles/index.js';
import type { Demand } from './suggestion.entity.js';

const WINDOW_DAYS = 7;
const MOST_READ_ARTICLES = 2000;
const TOPICS_PER_KIND = 5;
const FEWEST_VIEWS = 10;
const FEWEST_SEARCHES = 3;
const MISSES_CHECKED = 50;
/** Looking for something in vain says more than opening what is on offer. */
const VIEWS_PER_SEARCH = 5;
const MAX_MATCHES = 200;

export async function measureDemand(ctx: Context): Promise<Demand[]> {
  return [
    ...(await findPopular(ctx, 'CATEGORY')),
    ...(await findPopular(ctx, 'KEYWORD')),
    ...(await findUnanswered(ctx)),
  ];
}

/** The best released matches. */
export async function matchesOf(ctx: Context, query: string, limit = MAX_MATCHES): Promise<string[]> {
  const filter = { condition: (): string => IS_RELEASED };
  try {
    return (await rankArticles(ctx, { query, filter, limit })).map(({ id }) => id);
  } catch (error) {
    // A query that was once accepted can outgrow a limit, as a prefix does in a growing index.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

async function findPopular(ctx: Context, aspect: 'CATEGORY' | 'KEYWORD'): Promise<Demand[]> {
  const parameters = new Parameters();
  const isCategory = aspect === 'CATEGORY';
  const rows = await ctx.db.query<{ value: string; views: number }>(
    `with most_read as (
       select article_id, sum(direct + referred) as views from daily_views
       where day > ${parameters.add(dayOf(daysAgo(ctx, WINDOW_DAYS)))}
       group by article_id order by views desc, article_id limit ${MOST_READ_ARTICLES}
     ), topics as (
       select value, sum(views)::int as views, array_agg(a.id order by a.id) as article_ids
       from most_read join articles a on a.id = article_id, unnest(${valuesOf(aspect, ctx.actor, parameters)}) as value
       where ${releasedFor(ctx.actor, { includeDuplicates: true }, parameters)} group by value
       -- The keywords of a single article are no topic.
       having sum(views) >= ${FEWEST_VIEWS} and count(*) >= ${isCategory ? 1 : 2}
     )
     -- Keywords that always go together are one topic, which the longest of them names.
     select (array_agg(value order by length(value) desc, value))[1] as value, views from topics
     group by views, ${isCategory ? 'value' : 'article_ids'} order by views desc, 1 limit ${TOPICS_PER_KIND}`,
    parameters.values,
  );
  const traits = rows.map(({ value }) => ({ aspect, value }));
  const labels = await labelsOfTraits(ctx, traits);
  return rows.map(({ value, views }, position) => ({
    kind: `POPULAR_${aspect}`,
    key: value,
    title: labels[position] ?? value,
    categoryId: isCategory ? value : null,
    query: isCategory ? null : `"${value.replaceAll('"', ' ')}"`,
    count: views,
    demand: views,
  }));
}

async function findUnanswered(ctx: Context): Promise<Demand[]> {
  const wants: Demand[] = [];
  const misses = await listMissedSearches(ctx, { days: WINDOW_DAYS, limit: MISSES_CHECKED });
  for (const { key, query, searches: count } of misses) {
    if (count < FEWEST_SEARCHES || wants.length === TOPICS_PER_KIND) break;
    const isAnswered = (await matchesOf({ ...ctx, actor: VISITOR }, query, 1)).length > 0;
    if (isAnswered) continue;
    const demand = count * VIEWS_PER_SEARCH;
    wants.push({ kind: 'MISSED_SEARCH', key, title: query, categoryId: null, query, count, demand });
  }
  return wants;
}
