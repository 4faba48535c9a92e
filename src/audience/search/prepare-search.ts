import { listedFor, type ArticleFilter } from '../../articles/index.js';
import { HOUR_MS, type Context } from '../../platform/index.js';
import { weightOf, type Ranking } from '../../text/search/bm25.js';
import { markCandidates } from '../../text/search/candidates.js';
import type { QueryWord } from '../../text/search/parse-query.js';
import { NO_POSTINGS, type Postings } from '../../text/search/postings.js';
import type { Restriction } from './hit-queries.js';
import { phraseCheck } from './phrase-check.js';
import type { IndexView } from './read-postings.js';
import type { ExpandedQuery } from './read-query.js';
import type { Statistics } from './search-cursor.js';

/** A query as it stands against the index at one moment, for one caller. */
export interface Search {
  query: ExpandedQuery;
  filter: ArticleFilter;
  ranking: Ranking;
  statistics: Statistics;
  restriction: Restriction;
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
  const lists = query.ranked.map(listsOf);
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
      : entries.reduce((count, entry) => count + Number(entry <= statistics.lastEntry), 0);
  const matchCounts = lists.map((ofWord) => ofWord.reduce((sum, list) => sum + sizeOf(list), 0));
  const weights = weigh(query.ranked, matchCounts, statistics.entryCount);
  return {
    query,
    filter,
    statistics,
    ranking: {
      lastEntry: index.lastEntry,
      averageLength: statistics.averageLength,
      words: lists.map((ofWord, place) => ({ lists: ofWord, weight: weights[place] ?? 0 })),
      candidates: markCandidates(query, index.lastEntry, listsOf),
    },
    restriction: (parameters) =>
      `${listedFor(ctx.actor, filter, parameters)} and ${phraseCheck(query, parameters)}`,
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
