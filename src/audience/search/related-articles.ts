import { listedFor, lockedFor, visibleTo, type ArticleFilter } from '../../articles/index.js';
import { checkLimit, Parameters, type Context } from '../../platform/index.js';
import { affinitiesOf, cosine, foldIn, nearestClusters, sharedAffinity } from '../../text/latent/index.js';
import { weightOf } from '../../text/search/bm25.js';
import { hasPhrase } from '../../text/search/parse-query.js';
import { NO_POSTINGS } from '../../text/search/postings.js';
import { countStems, tellingStems } from '../../text/search/stems.js';
import { countDocuments } from './count-documents.js';
import { findHits } from './find-hits.js';
import type { Restriction } from './hit-queries.js';
import { entriesFor } from './index-store.js';
import { OPENING_STEMS, readSpace, type StoredSpace } from './latent-space.js';
import { averageLengthOf, type Search } from './prepare-search.js';
import { readPostings } from './read-postings.js';
import { rankArticles } from './search-articles.js';
import { correctSpelling } from './suggestions.js';

const MAX_RELATED = 50;
const KEY_TERMS = 40;
const CLUSTERS_SEARCHED = 2;
const NEWEST_PER_CLUSTER = 1000;
/** An article that shares no key term must be at least this near in the latent space. */
const LEAST_COSINE = 0.5;
const AFFINITY_WEIGHT = 0.5;
const SEED_ARTICLES = 3;

/** The ids of the articles most like this one, among those that the caller may see. Its own copies are left out. */
export async function findRelated(
  ctx: Context,
  id: string,
  { first, filter }: { first?: number | null; filter?: ArticleFilter | null },
): Promise<string[]> {
  const count = checkLimit('first', first, MAX_RELATED);
  const [source] = await readStems(ctx, [id]);
  if (!source) return [];
  const restriction: Restriction = (parameters) =>
    `${listedFor(ctx.actor, filter ?? {}, parameters)}
     and coalesce(a.duplicate_of_id, a.id) <> ${parameters.add(source.originalId)}`;
  return (await rankByLikeness(ctx, source.stems, restriction)).slice(0, count);
}

/**
 * For plain words that match nothing: what lies nearest to the articles that they match once respelt, or outside
 * the filter. Those are articles that the caller may read, so the answer tells nothing about any others.
 */
export async function findNearest(ctx: Context, search: Search, limit?: number | null): Promise<string[]> {
  const count = checkLimit('limit', limit, MAX_RELATED);
  const { text, isPlain } = search.query;
  if (!isPlain || (await hasMatch(ctx, search))) return [];
  const query = (await correctSpelling(ctx, text)) ?? text;
  const seeds = await rankArticles(ctx, { query, limit: SEED_ARTICLES });
  if (seeds.length === 0) return [];
  const stems = (
    await readStems(
      ctx,
      seeds.map(({ id }) => id),
    )
  )
    .map((seed) => seed.stems)
    .join('\n');
  const ids = await rankByLikeness(ctx, stems, (parameters) =>
    listedFor(ctx.actor, search.filter, parameters),
  );
  return ids.slice(0, count);
}

async function hasMatch(ctx: Context, { ranking, restriction, query }: Search): Promise<boolean> {
  const request = { ranking, restriction, checksPhrases: hasPhrase(query.condition), count: 1, after: null };
  return (await findHits(ctx, request, [])).length > 0;
}

/** Adds up three likenesses: by key terms, by lexical affinities and, once there is one, in the latent space. */
async function rankByLikeness(ctx: Context, text: string, restriction: Restriction): Promise<string[]> {
  const stems = tellingStems(text);
  const { documentFrequencies, documentCount } = await countDocuments(ctx, [...new Set(stems)]);
  const rarityOf = (stem: string): number => weightOf(documentFrequencies.get(stem) ?? 1, documentCount);
  // A word that no other article has can relate to none.
  const shared = stems.filter((stem) => (documentFrequencies.get(stem) ?? 0) > 1);
  const lexical = await findByKeyTerms(ctx, shared, rarityOf, restriction);
  const affinities = affinitiesOf(stems, (stem) =>
    documentFrequencies.get(stem) === 1 ? 0 : rarityOf(stem),
  );

  const space = await readSpace(ctx);
  const vector = space && foldIn(space, text);
  const neighbours = space && vector ? await findInClusters(ctx, space, vector, restriction) : [];
  const candidates = await readStems(ctx, [...lexical.keys(), ...neighbours]);
  return candidates
    .map(({ id, stems: other }) => ({
      id,
      score:
        (lexical.get(id) ?? 0) +
        AFFINITY_WEIGHT * sharedAffinity(affinities, tellingStems(other)) +
        (space && vector ? cosine(vector, foldIn(space, other)) : 0),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ id }) => id);
}

/** Scores from 1 downwards, by article id. */
async function findByKeyTerms(
  ctx: Context,
  stems: string[],
  rarityOf: (stem: string) => number,
  restriction: Restriction,
): Promise<Map<string, number>> {
  const terms = [...countStems(stems)]
    .map(([stem, count]) => ({ stem, weight: (1 + Math.log(count)) * rarityOf(stem) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, KEY_TERMS);
  const index = await readPostings(
    ctx,
    terms.map(({ stem }) => stem),
  );
  const words = terms.map(({ stem, weight }) => ({
    weight,
    lists: [index.postings.get(stem) ?? NO_POSTINGS],
  }));
  const ranking = {
    lastEntry: index.lastEntry,
    averageLength: averageLengthOf(index),
    words,
    candidates: null,
  };
  const found = await findHits(
    ctx,
    { ranking, restriction, checksPhrases: false, count: MAX_RELATED, after: null },
    [],
  );
  return new Map(found.map(({ id, hit }) => [id, hit.score / (found[0]?.hit.score ?? 1)]));
}

/** The stored vectors are of whole texts, so they must not lead to an article that the caller has yet to buy. */
async function findInClusters(
  ctx: Context,
  space: StoredSpace,
  vector: Float32Array,
  restriction: Restriction,
): Promise<string[]> {
  const parameters = new Parameters();
  const clusters = nearestClusters(space.centres, vector).slice(0, CLUSTERS_SEARCHED);
  const rows = await ctx.db.query<{ id: string; vector: Buffer }>(
    `select n.* from unnest(${parameters.add(clusters)}::int[]) as c (cluster), lateral (
       select a.id, v.vector from latent_vectors v join articles a on a.id = v.article_id
       where v.space_id = ${parameters.add(space.id)} and v.cluster = c.cluster and ${restriction(parameters)}
         and not ${lockedFor(ctx.actor, parameters)}
       order by v.article_id desc limit ${NEWEST_PER_CLUSTER}) n`,
    parameters.values,
  );
  return rows
    .map((row) => ({ id: row.id, nearness: cosine(vector, new Int8Array(row.vector)) }))
    .filter(({ nearness }) => nearness >= LEAST_COSINE)
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MAX_RELATED)
    .map(({ id }) => id);
}

function readStems(
  ctx: Context,
  ids: string[],
): Promise<{ id: string; originalId: string; stems: string }[]> {
  const parameters = new Parameters();
  return ctx.db.query(
    `select a.id, coalesce(a.duplicate_of_id, a.id) as "originalId", ${OPENING_STEMS} as stems
     from ${entriesFor(ctx.actor, parameters)}
     where a.id = any(${parameters.add(ids)}) and ${visibleTo(ctx.actor, parameters)} order by a.id desc`,
    parameters.values,
  );
}
