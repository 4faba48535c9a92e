import type { ArticleColumn } from '../../articles/index.js';
import type { Context } from '../../platform/index.js';
import { bestHits, narrowTo, type Hit, type Ranking } from '../../text/search/bm25.js';
import { readHits, readPassingEntries, type FoundArticle, type Restriction } from './hit-queries.js';

export interface HitRequest {
  ranking: Ranking;
  restriction: Restriction;
  /** Whether the restriction reads each article's stems. */
  checksPhrases: boolean;
  count: number;
  after: Hit | null;
}

/** The best `count` hits. The postings rank; the database then says which of the best pass the restriction. */
export async function findHits<Column extends ArticleColumn>(
  ctx: Context,
  { ranking, restriction, checksPhrases, count, after }: HitRequest,
  columns: readonly Column[],
): Promise<FoundArticle<Column>[]> {
  // The first round nearly always finds enough. The last leaves nothing out, however narrow the filter.
  const found: FoundArticle<Column>[] = [];
  let lastTried = after;
  for (const limit of [2 * count, 50 * count, Infinity]) {
    // So few have passed that it is cheaper to ask which articles would, unless that means reading them all.
    const among = limit === Infinity && !checksPhrases ? await readPassingEntries(ctx, restriction) : null;
    const hits = bestHits(among ? narrowTo(ranking, among) : ranking, among ? count : limit, lastTried);
    found.push(...(await readHits(ctx, hits, restriction, columns, count, checksPhrases)));
    if (found.length >= count || hits.length < limit) break;
    lastTried = hits.at(-1) ?? null;
  }
  return found.slice(0, count);
}
