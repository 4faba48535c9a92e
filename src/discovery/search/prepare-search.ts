import { uniqBy } from 'es-toolkit/array';
import { listedFor, type ArticleFilter } from '../../articles/index.js';
import { HOUR_MS, type Context } from '../../platform/index.js';
import { weightOf } from '../../text/search/bm25.js';
import { markCandidates, spellingOf, wordMarker } from '../../text/search/candidates.js';
import type { QueryWord } from '../../text/search/parse-query.js';
import { phraseTest } from '../../text/search/phrase-test.js';
import { NO_POSTINGS, type Postings } from '../../text/search/postings.js';
import type { Criteria } from './find-hits.js';
import type { IndexView } from './read-postings.js';
import type { ExpandedQuery } from './read-query.js';
import type { Statistics } from './search-cursor.js';

/** A query as it stands against the index at one moment, for one caller. */
export interface Search extends Criteria {
  query: ExpandedQuery;
  filter: ArticleFilter;
  statistics: Statistics;
}

export function prepareSearch(
  ctx: Context,
  query: ExpandedQuery,
  filter: ArticleFilter,
  index: IndexView,
  { earlier, favoursRecent }: { earlier?: Statistics; favoursRecent?: boolean } = {},
): Search {
  const listsOf = (word: QueryWord): Postings[] =>
    query.termsOf(word).map((term) => index.postings.get(term) ?? NO_POSTINGS);
  const marksOf = wordMarker(index.lastEntry, listsOf);
  const statistics = earlier ?? {
    // Reading the clock keeps an answer out of the response cache.
    hour: favoursRecent ? Math.ceil(ctx.now().getTime() / HOUR_MS) : 0,
    lastEntry: index.lastEntry,
    averageLength: averageLengthOf(index),
    entryCount: index.entryCount,
  };
  const sizeOf = ({ entries }: Postings): number =>
    statistics.lastEntry >= index.lastEntry
      ? entries.length
      : entries.reduce((size, entry) => size + Number(entry <= statistics.lastEntry), 0);
  // A word that is repeated is scored once, with the sum of its weights.
  const words = new Map(
    uniqBy(query.ranked, spellingOf).map((word) => {
      const lists = listsOf(word);
      const matchCount = lists.reduce((sum, list) => sum + sizeOf(list), 0);
      return [spellingOf(word), { lists, matchCount, weight: 0 }];
    }),
  );
  const matchCounts = query.ranked.map((word) => words.get(spellingOf(word))?.matchCount ?? 0);
  const weights = weigh(query.ranked, matchCounts, statistics.entryCount);
  for (const [place, word] of query.ranked.entries()) {
    const scored = words.get(spellingOf(word));
    if (scored) scored.weight += weights[place] ?? 0;
  }
  return {
    query,
    filter,
    statistics,
    ranking: {
      lastEntry: index.lastEntry,
      averageLength: statistics.averageLength,
      words: [...words.values()],
      candidates: markCandidates(query, index.lastEntry, marksOf),
    },
    restriction: (parameters, range) => listedFor(ctx.actor, { ...filter, range }, parameters),
    phrases: phraseTest(query.condition, query.termsOf, marksOf),
  };
}

export function averageLengthOf({ totalLength, entryCount }: IndexView): number {
  return Math.ceil((totalLength + 1) / Math.max(entryCount, 1));
}

function weigh(words: QueryWord[], matchCounts: number[], entryCount: number): number[] {
  const weights = matchCounts.map((count) => weightOf(count, entryCount));
  // However rare a synonym is, it must not outweigh what was typed.
  const heaviestTyped = Math.max(...weights.filter((_, place) => !words[place]?.share));
  return weights.map((weight, place) =>
    Math.ceil(Math.min(weight, heaviestTyped) * (words[place]?.share ?? 1)),
  );
}
