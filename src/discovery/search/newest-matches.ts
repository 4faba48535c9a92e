// Where matches are many, the articles are read newest first until enough have matched.
// Where they are few, all are read and sorted.
import {
  findArticles,
  listedFor,
  lockedFor,
  readListCursor,
  type ArticleColumn,
  type ArticleWith,
} from '../../articles/index.js';
import { inSteps, lookUpList, Parameters, type Context } from '../../platform/index.js';
import { allEntries } from '../../text/search/bm25.js';
import { isMarked, markEntries } from '../../text/search/candidates.js';
import { withPhrases } from './entry-stems.js';
import { LOOK_UPS_PER_STEP } from './hit-queries.js';
import { listMatches } from './matches.js';
import type { Search } from './prepare-search.js';

interface Place {
  id: string;
  /** In milliseconds since 1970. */
  time: number;
}

const TIME = `date_part('epoch', a.listed_at) * 1000`;
const FEWEST_WALKED = 100;
/** How many times longer than expected a walk may get. */
const PATIENCE = 10;

export async function readNewestMatches<Column extends ArticleColumn>(
  ctx: Context,
  search: Search,
  { count, after }: { count: number; after?: string | null },
  columns: readonly Column[],
): Promise<ArticleWith<Column | 'listedAt'>[]> {
  const cursor = after ? readListCursor(after) : null;
  const start = cursor && { id: cursor.id, time: cursor.listedAt.getTime() };
  const places = (await walkNewest(ctx, search, count, start)) ?? (await sortMatches(ctx, search, start));
  const ids = places.slice(0, count).map(({ id }) => id);
  const articles = await findArticles(ctx, ids, [...columns, 'listedAt']);
  return articles.filter((article) => article !== null);
}

/** Null if that would cost more than sorting the matches, or has, because few pass the filter. */
async function walkNewest(
  ctx: Context,
  search: Search,
  count: number,
  start: Place | null,
): Promise<Place[] | null> {
  const { ranking, phrases } = search;
  const entries = allEntries(ranking);
  const expected = Math.ceil((count * ranking.lastEntry) / entries.length);
  if (!(expected < entries.length)) return null;
  const candidates = markEntries([entries], ranking.lastEntry);
  const size = Math.min(Math.max(2 * expected, FEWEST_WALKED), LOOK_UPS_PER_STEP);
  const found: Place[] = [];
  let last = start;
  const most = Math.min(entries.length, Math.max(PATIENCE * expected, entries.length / PATIENCE));
  for (let walked = 0; walked < most; walked += size) {
    const rows = await readNewest(ctx, search, size, last);
    const allowed = rows.filter(({ entry }) => entry > 0 && isMarked(candidates, entry));
    found.push(...(await withPhrases(ctx, allowed, phrases)));
    if (found.length >= count || rows.length < size) return found;
    last = rows.at(-1) ?? null;
  }
  return null;
}

/** The next articles of the search's dates, with the entry 0 for those that fail its restriction. */
function readNewest(
  ctx: Context,
  { filter: { from, to, includeDuplicates }, restriction }: Search,
  size: number,
  last: Place | null,
): Promise<(Place & { entry: number })[]> {
  const parameters = new Parameters();
  const position = last && `(${parameters.add(new Date(last.time))}, ${parameters.add(last.id)})`;
  return ctx.db.query(
    `select walked.id, walked.time, coalesce((
       select e.entry from articles a
       join search_entries e on e.article_id = a.id and e.is_teaser = ${lockedFor(ctx.actor, parameters)}
       where a.id = walked.id and ${restriction(parameters)}), 0) as entry
     from (
       select a.id, a.listed_at, round(${TIME}) as time from articles a
       where ${listedFor(ctx.actor, { from, to, includeDuplicates }, parameters)}
         and ${position ? `(a.listed_at, a.id) < ${position}` : 'true'}
       order by a.listed_at desc, a.id desc limit ${size}
     ) walked order by walked.listed_at desc, walked.id desc`,
    parameters.values,
  );
}

async function sortMatches(ctx: Context, search: Search, start: Place | null): Promise<Place[]> {
  const ids = (await listMatches(ctx, search)).map(({ articleId }) => articleId);
  const places = await inSteps(ids, 2 * LOOK_UPS_PER_STEP, (step) => {
    const parameters = new Parameters();
    return ctx.db.query<Place>(
      `select a.id, round(${TIME}) as time from articles a where a.id = any(${lookUpList(step, 'bigint', parameters)})`,
      parameters.values,
    );
  });
  return places.filter((place) => !start || newestFirst(start, place) < 0).sort(newestFirst);
}

function newestFirst(one: Place, other: Place): number {
  return other.time - one.time || Number(other.id) - Number(one.id);
}
