import { requirePermission } from '../../accounts/index.js';
import type { ArticleListRequest } from '../../articles/index.js';
import { checkLimit, countAttempt, daysAgo, Refusal, type Context } from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { tokenize } from '../../text/language/index.js';
import type { Search } from '../../discovery/search/index.js';
import { dayOf, isNarrowing } from './scope.js';
import { FIRST_TODAY, identify, markOf } from './visitors.js';

const MAX_QUERY_LENGTH = 100;
const MAX_LISTED = 200;
const KEPT_DAYS = 30;

export interface MissedSearch {
  key: string;
  query: string;
  searches: number;
}

/** For a search that gave no article. It counts once per visitor and day, and never fails the search. */
export async function noteMissedSearch(
  ctx: Context,
  { first, after, filter }: ArticleListRequest,
  { text, isPlain }: Search['query'],
  address: string,
): Promise<void> {
  // An empty page, or a filter that hides the matches, says nothing of what the publication lacks.
  if (first === 0 || after || isNarrowing(filter)) return;
  const query = toSingleLine(text);
  if (query.length > MAX_QUERY_LENGTH) return;
  const stems = tokenize(query).flatMap(({ stem, isStop }) => (isStop ? [] : stem));
  if (stems.length === 0) return;
  const key = isPlain ? [...new Set(stems)].sort().join(' ') : `as typed: ${query.toLowerCase()}`;

  const visitor = identify(ctx.actor, address);
  try {
    if (!ctx.actor.apiKeyId) await countAttempt(ctx, ['GLEANER_MISSED_SEARCHES_PER_HOUR', visitor]);
    await ctx.db.prepared(
      `with ${FIRST_TODAY}
       insert into missed_searches as m (day, key, query, searches) select day, $3, $4, 1 from first_today
       on conflict (day, key) do update set searches = m.searches + 1`,
      [...(await markOf(ctx, visitor, `search ${key}`)), key, query],
    );
  } catch (err) {
    if (!(err instanceof Refusal)) ctx.log.error({ err }, 'A search that found nothing was not noted.');
  }
}

/** The commonest first. */
export function listMissedSearches(
  ctx: Context,
  { days, limit }: { days: number; limit: number },
): Promise<MissedSearch[]> {
  requirePermission(ctx.actor, 'manage digests');
  return ctx.db.query(
    `select key, (array_agg(query order by day))[1] as query, sum(searches)::int as searches
     from missed_searches where day > $1 group by key order by searches desc, key limit $2`,
    [dayOf(daysAgo(ctx, checkLimit('days', days, KEPT_DAYS))), checkLimit('limit', limit, MAX_LISTED)],
  );
}

export async function forgetOldSearches(ctx: Context): Promise<void> {
  await ctx.db.query('delete from missed_searches where day <= $1', [dayOf(daysAgo(ctx, KEPT_DAYS))]);
}
