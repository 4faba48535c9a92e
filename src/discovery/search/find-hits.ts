import type { ArticleColumn } from '../../articles/index.js';
import type { Context } from '../../platform/index.js';
import { allEntries, bestHits, narrowTo, type Hit, type Ranking } from '../../text/search/bm25.js';
import type { PhraseTest } from '../../text/search/phrase-test.js';
import { withPhrases } from './entry-stems.js';
import { readHits, readPassing, type FoundArticle, type Restriction } from './hit-queries.js';

/** What may match, how it is ranked, and what else a hit must pass. */
export interface Criteria {
  ranking: Ranking;
  restriction: Restriction;
  phrases: PhraseTest | null;
}

const GROWTH_PER_ROUND = 5;
const MOST_HITS_PER_ROUND = 1000;
/** Once so many hits have failed the restriction, it is cheaper to ask which articles pass it. */
const MOST_FAILURES = 200;

/** The best `count` hits. The postings rank; the best are then checked, in growing rounds, until enough have passed. */
export async function findHits<Column extends ArticleColumn = never>(
  ctx: Context,
  { ranking, restriction, phrases }: Criteria,
  count: number,
  columns: readonly Column[] = [],
  after: Hit | null = null,
): Promise<FoundArticle<Column>[]> {
  const found: FoundArticle<Column>[] = [];
  let lastTried = after;
  let tried = 0;
  let narrowed: Ranking | undefined;
  // The first round nearly always finds enough.
  for (let size = 2 * count; ; size = Math.min(GROWTH_PER_ROUND * size, MOST_HITS_PER_ROUND)) {
    const hits = bestHits(narrowed ?? ranking, size, lastTried);
    found.push(...(await readHits(ctx, await withPhrases(ctx, hits, phrases), restriction, columns, count)));
    if (found.length >= count || hits.length < size) return found.slice(0, count);
    lastTried = hits.at(-1) ?? null;
    tried += hits.length;
    if (narrowed || tried - found.length < MOST_FAILURES) continue;
    const passing = await readPassing(ctx, allEntries(ranking), ranking.lastEntry, restriction);
    narrowed = narrowTo(
      ranking,
      passing.map(({ entry }) => entry),
    );
  }
}
