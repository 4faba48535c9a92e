// A reader's portrait is worked out on request from what they did, so nothing outlives its cause.
import { requireUserId } from '../../accounts/index.js';
import { checkLimit, daysAgo, Parameters, type Context } from '../../platform/index.js';
import { isSubject, REMEMBERED_DAYS, valuesOf, type Aspect, type Trait } from '../statistics/index.js';
import { releasedFor } from '../../articles/index.js';

const MAX_INTERESTS = 100;
const LATEST_ARTICLES = 200;
const HALF_LIFE_DAYS = 30;
/** In readings. A vote counts for each star above three, and against for each below. */
const WORTH = { comment: 2, purchase: 3, star: 1.5, subscription: 5 };
const SUBJECTS = ['CATEGORY', 'ENTITY', 'KEYWORD'] as const satisfies Aspect[];
/** An article's first names, from its title and opening, say most about it. */
const TRAITS_PER_ASPECT = 10;

export interface ReaderInterest {
  trait: Trait;
  /** Below 0 for what the reader dislikes. */
  weight: number;
}

export interface DescribedArticle {
  id: string;
  storyId: string | null;
  traits: Trait[];
}

/** The strongest first, which has the weight 1. */
export async function myInterests(
  ctx: Context,
  { by, limit }: { by?: Aspect | null; limit: number },
): Promise<ReaderInterest[]> {
  const size = checkLimit('limit', limit, MAX_INTERESTS);
  const liked = [...(await weighInterests(ctx)).values()]
    .filter(({ trait, weight }) => weight > 0 && (!by || trait.aspect === by))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, size);
  return liked.map(({ trait, weight }) => ({ trait, weight: weight / (liked[0]?.weight ?? 1) }));
}

export function keyOf({ aspect, value }: Trait): string {
  return `${aspect} ${value}`;
}

/** By `keyOf`. */
export async function weighInterests(ctx: Context): Promise<Map<string, ReaderInterest>> {
  const userId = requireUserId(ctx.actor);
  const interests = new Map<string, ReaderInterest>();
  function add(trait: Trait, weight: number): void {
    interests.set(keyOf(trait), { trait, weight: weight + (interests.get(keyOf(trait))?.weight ?? 0) });
  }

  const attention = await readAttention(ctx, userId);
  for (const { id, traits } of await describeArticles(ctx, [...attention.keys()])) {
    for (const trait of traits) add(trait, attention.get(id) ?? 0);
  }
  for (const trait of await readFollowed(ctx, userId)) add(trait, WORTH.subscription);
  return interests;
}

/** Those of the articles that the caller may read, newest first. */
export async function describeArticles(ctx: Context, ids: string[]): Promise<DescribedArticle[]> {
  const parameters = new Parameters();
  const lists = SUBJECTS.map(
    (aspect) => `array(select value from unnest(${valuesOf(aspect, ctx.actor, parameters)}) as value
      where ${isSubject(aspect, 'value')} limit ${TRAITS_PER_ASPECT}) as "${aspect}"`,
  );
  const rows = await ctx.db.query<
    Omit<DescribedArticle, 'traits'> & Record<(typeof SUBJECTS)[number], string[]>
  >(
    `select a.id, a.story_id as "storyId", ${lists.join(', ')} from articles a
     where a.id = any(${parameters.add(ids)}) and ${releasedFor(ctx.actor, { includeDuplicates: true }, parameters)}
     order by a.listed_at desc, a.id desc`,
    parameters.values,
  );
  return rows.map((row) => ({
    id: row.id,
    storyId: row.storyId,
    traits: SUBJECTS.flatMap((aspect) => row[aspect].map((value) => ({ aspect, value }))),
  }));
}

/** SQL for what the user with this placeholder has done with articles: `article_id`, `worth` and `done_at`. */
export function activityOf(user: string): string {
  return `select article_id, 1.0 as worth, read_at as done_at from readings where user_id = ${user}
    union all select article_id, (stars - 3) * ${WORTH.star}, voted_at from votes where user_id = ${user}
    union all select article_id, ${WORTH.comment}, max(created_at) from comments
      where user_id = ${user} and not deleted group by article_id
    union all select article_id, ${WORTH.purchase}, paid_at from orders
      where user_id = ${user} and status = 'PAID' and article_id is not null`;
}

async function readAttention(ctx: Context, userId: string): Promise<Map<string, number>> {
  const rows = await ctx.db.query<{ id: string; weight: number }>(
    `select article_id as id,
       sum(worth * 0.5 ^ (extract(epoch from $2::timestamptz - done_at) / 86400 / ${HALF_LIFE_DAYS}))::float8 as weight
     from (${activityOf('$1')}) activity where done_at >= $3
     group by article_id order by max(done_at) desc limit ${LATEST_ARTICLES}`,
    [userId, ctx.now(), daysAgo(ctx, REMEMBERED_DAYS)],
  );
  return new Map(rows.map(({ id, weight }) => [id, weight]));
}

function readFollowed(ctx: Context, userId: string): Promise<Trait[]> {
  return ctx.db.query(
    `select distinct aspect, value from subscriptions, lateral (
       select 'CATEGORY', id::text from categories where id = (filter ->> 'categoryId')::bigint
       union all select 'ENTITY', id::text from entities where id = (filter ->> 'entityId')::bigint
     ) as followed (aspect, value)
     where user_id = $1 and not paused`,
    [userId],
  );
}
