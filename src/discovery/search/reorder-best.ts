// BM25 orders all matches. The best of them may then be reordered by what postings do not hold.
import { LRUCache } from 'lru-cache/raw';
import { HOUR_MS, runPaced, type Context } from '../../platform/index.js';
import { tokenize } from '../../text/language/index.js';
import { bestFirst, type Hit } from '../../text/search/bm25.js';
import { profileOf, rescoreByLikeness, type Profile } from '../../text/search/feedback.js';
import { mapStems } from './entry-stems.js';
import { findHits } from './find-hits.js';
import type { Search } from './prepare-search.js';

export interface Reordered {
  /** Their scores are above any that BM25 gave. */
  hits: Hit[];
  /** The last by BM25, after which the other matches follow; null when there are no others. */
  boundary: Hit | null;
}

const SENTENCE_POOL = 150;
const BLEND_POOL = 1000;
const HALF_LIFE_HOURS = 30 * 24;
/** Of its score, what even the oldest article keeps. */
const LASTING_SHARE = 0.3;
const STEM_CHARACTERS = 20_000;
const MAX_KNOWN_BYTES = 32 * 1024 * 1024;

export async function reorderBest(ctx: Context, search: Search, favoursRecent: boolean): Promise<Reordered> {
  const { ranking, statistics, query } = search;
  const count = favoursRecent ? BLEND_POOL : SENTENCE_POOL;
  // Later pages must reorder the same articles as the first.
  const asAtFirst = { ...ranking, lastEntry: Math.min(ranking.lastEntry, statistics.lastEntry) };
  const pool = await findHits(ctx, { ...search, ranking: asAtFirst }, count, ['listedAt']);
  const hits = pool.map(({ hit }) => hit);
  const top = hits[0]?.score || 1;
  let scores = hits.map(({ score }) => (score || top) / top);
  if (query.isSentence) {
    const rescored = await rescoreSentence(ctx, search, hits.slice(0, SENTENCE_POOL), scores);
    const least = Math.min(...rescored);
    scores = scores.map((score, place) => rescored[place] ?? Math.min(score, least));
  }
  const reordered = pool.map(({ hit, listedAt }, place) => {
    const age = favoursRecent ? Math.max(statistics.hour - listedAt.getTime() / HOUR_MS, 0) : 0;
    const kept = LASTING_SHARE + (1 - LASTING_SHARE) * 2 ** (-age / HALF_LIFE_HOURS);
    return { entry: hit.entry, score: top * (1 + (scores[place] ?? 0) * kept) };
  });
  return { hits: reordered.sort(bestFirst), boundary: hits[count - 1] ?? null };
}

/** Articles with the very sentence come first, then those with all its words, whatever the others look like. */
async function rescoreSentence(
  ctx: Context,
  { query }: Search,
  hits: Hit[],
  scores: number[],
): Promise<number[]> {
  const profiles = ctx.shared(createMemory);
  const tokens = tokenize(query.text);
  const sentence = ` ${tokens.map(({ stem }) => stem).join(' ')} `;
  const words = [...new Set(tokens.filter(({ isStop }) => !isStop).map(({ stem }) => ` ${stem} `))];
  const entries = hits.map(({ entry }) => entry);
  const texts = await mapStems(ctx, entries, (entry, allStems) => {
    const stems = allStems.slice(0, STEM_CHARACTERS);
    const profile = profiles.get(entry) ?? profileOf(stems);
    profiles.set(entry, profile);
    if (!words.every((word) => stems.includes(word))) return { profile, lead: 0 };
    return { profile, lead: stems.includes(sentence) ? 2 : 1 };
  });
  const ordered = entries.map((entry) => texts.get(entry) ?? { profile: profileOf(''), lead: 0 });
  const orderedProfiles = ordered.map(({ profile }) => profile);
  const rescored = await runPaced(rescoreByLikeness(scores.slice(0, hits.length), orderedProfiles));
  return ordered.map(({ lead }, place) => (lead ? lead + (scores[place] ?? 0) : (rescored[place] ?? 0)));
}

function createMemory(): LRUCache<number, Profile> {
  return new LRUCache({ maxSize: MAX_KNOWN_BYTES, sizeCalculation: ({ terms }) => 500 + 8 * terms.length });
}
