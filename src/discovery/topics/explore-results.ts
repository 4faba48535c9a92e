// Two ways into a long list of results: words that narrow it, and clusters.
import { z } from 'zod';
import type { ArticleFilter } from '../../articles/index.js';
import { checkInput, mapPaced, paced, runInThread, type Context } from '../../platform/index.js';
import { clusterTexts, type Cluster, type Similarity } from '../../text/clustering/cluster-texts.js';
import { addMean, heaviestStems, tellingStems, weigh, type Vector } from '../../text/clustering/vectors.js';
import { MAX_LENGTH } from '../../text/search/parse-query.js';
import { asOperand } from '../../text/search/query-symbols.js';
import { countAlsoMatching, rankArticles, searchArticles } from '../search/index.js';
import { termVectorsOf } from '../../pipeline/index.js';

interface ResultRequest {
  query: string;
  filter?: ArticleFilter | null;
  first?: number | null;
}

export interface NarrowingTerm {
  word: string;
  query: string;
  count: number;
}

const SAMPLED_HITS = 100;
/** A word that nearly all of the results have narrows nothing worth a click. */
const LARGEST_SHARE = 0.9;

const narrowingSchema = z.object({ first: z.int().min(1).max(20).nullish() });
const clusteringSchema = z.object({ first: z.int().min(1).max(200).nullish() });

/** The best hits propose the words; each count is that of the narrower search. */
export async function findNarrowingTerms(ctx: Context, request: ResultRequest): Promise<NarrowingTerm[]> {
  const wanted = checkInput(narrowingSchema, request).first ?? 10;
  const { query, filter } = request;
  const page = await searchArticles(ctx, { query, filter, first: SAMPLED_HITS }, []);
  const terms = await termVectorsOf(
    ctx,
    page.nodes.map(({ id }) => id),
  );
  const vectors = await mapPaced(terms.vectors.values(), (counts) => weigh(counts, terms));
  const holders: Vector = new Map();
  const scores: Vector = new Map();
  for await (const vector of paced(vectors)) {
    for (const stem of vector.keys()) holders.set(stem, (holders.get(stem) ?? 0) + 1);
    addMean(scores, [vector], 1 / vectors.length);
  }
  for (const [stem, weight] of scores) {
    const share = (holders.get(stem) ?? 0) / vectors.length;
    scores.set(stem, share > LARGEST_SHARE ? 0 : weight * share * (1 - share));
  }

  const total = await page.count();
  const found: NarrowingTerm[] = [];
  for (const stem of tellingStems(heaviestStems(scores), terms.words, 2 * wanted)) {
    const word = terms.words.get(stem) ?? stem;
    const narrower = `${asOperand(query)} AND ${word}`;
    if (narrower.length > MAX_LENGTH) continue;
    const count = await countAlsoMatching(ctx, page.search, word);
    if (count > 0 && count <= LARGEST_SHARE * total) found.push({ word, query: narrower, count });
    if (found.length === wanted) break;
  }
  return found.sort((a, b) => b.count - a.count);
}

export async function clusterResults(
  ctx: Context,
  request: ResultRequest & { similarity?: Similarity | null },
): Promise<Cluster[]> {
  const limit = checkInput(clusteringSchema, request).first ?? 100;
  const hits = await rankArticles(ctx, { query: request.query, filter: request.filter, limit });
  const { vectors, ...collection } = await termVectorsOf(
    ctx,
    hits.map(({ id }) => id),
  );
  const texts = hits.flatMap(({ id }) => {
    const counts = vectors.get(id);
    return counts ? [{ id, counts }] : [];
  });
  return runInThread(clusterTexts, { ...collection, texts, similarity: request.similarity ?? 'COSINE' });
}
