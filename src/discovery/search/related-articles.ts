import { listedFor, lockedFor, visibleTo, type ArticleFilter } from '../../articles/index.js';
import { checkLimit, lookUpList, mapPaced, Parameters, type Context } from '../../platform/index.js';
import { affinitiesOf, cosine, foldIn, nearestClusters, sharedAffinity } from '../../text/latent/index.js';
import { weightOf } from '../../text/search/bm25.js';
import { NO_POSTINGS } from '../../text/search/postings.js';
import { countStems, tellingStems } from '../../text/search/stems.js';
import { countDocuments, entriesFor } from '../../pipeline/index.js';
import { mapStems } from './entry-stems.js';
import { findHits } from './find-hits.js';
import { LOOK_UPS_PER_STEP, type Restriction } from './hit-queries.js';
import { latentSpace, OPENING_CHARACTERS, type StoredSpace } from './latent-space.js';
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
  const restriction: Restriction = (parameters, range) =>
    `${listedFor(ctx.actor, { ...filter, range }, parameters)}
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
  if (!isPlain || (await findHits(ctx, search, 1)).length > 0) return [];
  const query = (await correctSpelling(ctx, text)) ?? text;
  const seeds = await rankArticles(ctx, { query, limit: SEED_ARTICLES });
  if (seeds.length === 0) return [];
  const seedIds = seeds.map(({ id }) => id);
  const stems = (await readStems(ctx, seedIds)).map((seed) => seed.stems).join('\n');
  return (await rankByLikeness(ctx, stems, search.restriction)).slice(0, count);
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

  const space = await latentSpace.get(ctx);
  const vector = space && foldIn(space, text);
  const neighbours = space && vector ? await findInClusters(ctx, space, vector, restriction) : [];
  const candidates = await readStems(ctx, [...lexical.keys(), ...neighbours]);
  const scored = await mapPaced(candidates, ({ id, stems: other }) => ({
    id,
    score:
      (lexical.get(id) ?? 0) +
      AFFINITY_WEIGHT * sharedAffinity(affinities, tellingStems(other)) +
      (space && vector ? cosine(vector, foldIn(space, other)) : 0),
  }));
  return scored.sort((a, b) => b.score - a.score).map(({ id }) => id);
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
  const keyStems = terms.map(({ stem }) => stem);
  const index = await readPostings(ctx, keyStems);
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
  const found = await findHits(ctx, { ranking, restriction, phrases: null }, MAX_RELATED);
  return new Map(found.map(({ id, hit }) => [id, hit.score / (found[0]?.hit.score ?? 1)]));
}

/** The stored vectors are of whole texts, so they must not lead to an article that the caller has yet to buy. */
async function findInClusters(
  ctx: Context,
  space: StoredSpace,
  vector: Float32Array,
  restriction: Restriction,
): Promise<string[]> {
  const members: { id: string; nearness: number }[] = [];
  for (const cluster of nearestClusters(space.centres, vector).slice(0, CLUSTERS_SEARCHED)) {
    const end = members.length + NEWEST_PER_CLUSTER;
    let lastId: string | undefined;
    do {
      const rows = await readMembers(ctx, { spaceId: space.id, cluster, lastId }, restriction);
      for (const row of rows) {
        if (!row.vector || members.length === end) continue;
        members.push({ id: row.id, nearness: cosine(vector, new Int8Array(row.vector)) });
      }
      lastId = rows[LOOK_UPS_PER_STEP - 1]?.id;
    } while (lastId && members.length < end);
  }
  return members
    .filter(({ nearness }) => nearness >= LEAST_COSINE)
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MAX_RELATED)
    .map(({ id }) => id);
}

/** A cluster's next articles, the latest stored first. Those that do not pass have no vector. */
function readMembers(
  ctx: Context,
  { spaceId, cluster, lastId }: { spaceId: number; cluster: number; lastId?: string },
  restriction: Restriction,
): Promise<{ id: string; vector: Buffer | null }[]> {
  const parameters = new Parameters();
  return ctx.db.query(
    `select v.article_id as id, (
       select v.vector from articles a
       where a.id = v.article_id and ${restriction(parameters)} and not ${lockedFor(ctx.actor, parameters)}) as vector
     from latent_vectors v
     where v.space_id = ${parameters.add(spaceId)} and v.cluster = ${parameters.add(cluster)}
       and ${lastId ? `v.article_id < ${parameters.add(lastId)}` : 'true'}
     order by v.article_id desc limit ${LOOK_UPS_PER_STEP}`,
    parameters.values,
  );
}

/** The openings of the articles, as far as the caller may read them. */
async function readStems(
  ctx: Context,
  ids: string[],
): Promise<{ id: string; originalId: string; stems: string }[]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<{ id: string; originalId: string; entry: number }>(
    `select a.id, coalesce(a.duplicate_of_id, a.id) as "originalId", e.entry
     from ${entriesFor(ctx.actor, parameters)}
     where a.id = any(${lookUpList(ids, 'bigint', parameters)}) and ${visibleTo(ctx.actor, parameters)}
     order by a.id desc`,
    parameters.values,
  );
  const openings = await mapStems(
    ctx,
    rows.map(({ entry }) => entry),
    (_, stems) => stems.slice(0, OPENING_CHARACTERS),
  );
  return rows.map((row) => ({ ...row, stems: openings.get(row.entry) ?? '' }));
}
