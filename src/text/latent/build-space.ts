// Latent semantic indexing by subspace iteration. Cosines depend only on the subspace that the leading singular
// vectors span, so the vectors themselves are never worked out.
import { hashOf } from '../language/index.js';
import { addSparse, dotSparse, type SparseVector } from '../math/sparse-vector.js';
import { byWeight, countTerms } from '../math/weights.js';
import { countStems, tellingStems } from '../search/stems.js';
import { foldIn, nearestClusters, type LatentSpace } from './space.js';
import { addScaled, dot, rowOf, toUnit } from './vectors.js';

const MAX_TERMS = 12_000;
const MAX_DIMENSIONS = 64;
const TEXTS_PER_DIMENSION = 25;
const SUBSPACE_ROUNDS = 5;
const CLUSTER_ROUNDS = 6;

/** The same texts give the same space. Each text is an index entry's stems. */
export function buildSpace(texts: string[]): LatentSpace {
  const counts = texts.map((stems) => countStems(tellingStems(stems)));
  const terms = byWeight(countTerms<string>(counts.map((count) => count.keys())))
    .filter(([, frequency]) => frequency > 1)
    .slice(0, MAX_TERMS);
  const rows = new Map(terms.map(([term], row) => [term, row]));
  const rarities = terms.map(([, frequency]) => Math.log((texts.length + 1) / frequency));
  const documents = counts.map((count): SparseVector => {
    const known = [...count].filter(([stem]) => rows.has(stem));
    const places = Int32Array.from(known, ([stem]) => rows.get(stem) ?? 0);
    const values = known.map(
      ([, times], index) => (1 + Math.log(times)) * (rarities[places[index] ?? 0] ?? 0),
    );
    return { places, values: toUnit(Float32Array.from(values)) };
  });

  const dimensions = Math.min(MAX_DIMENSIONS, Math.ceil(texts.length / TEXTS_PER_DIMENSION));
  const basis = new Float32Array(terms.length * dimensions);
  leadingAxes(documents, terms.length, dimensions).forEach((axis, dimension) => {
    axis.forEach((value, row) => (basis[row * dimensions + dimension] = value * (rarities[row] ?? 0)));
  });
  const vectors = texts.map((stems) => foldIn({ dimensions, rows, basis }, stems));
  return { dimensions, rows, basis, centres: clusterCentres(vectors, dimensions) };
}

function leadingAxes(documents: SparseVector[], termCount: number, dimensions: number): Float32Array[] {
  let axes: Float32Array[] = Array.from({ length: dimensions }, (_, dimension) =>
    new Float32Array(termCount).map((_, row) => hashOf(`${row} ${dimension} seed`) / 2 ** 31),
  );
  for (let round = 0; round < SUBSPACE_ROUNDS; round++) {
    const next: Float32Array[] = [];
    for (const axis of axes) {
      const turned = toUnit(timesCovariance(documents, axis));
      for (const earlier of next) addScaled(turned, earlier, -dot(turned, earlier));
      next.push(toUnit(turned));
    }
    axes = next;
  }
  return axes;
}

function timesCovariance(documents: SparseVector[], axis: Float32Array): Float32Array {
  const result = new Float32Array(axis.length);
  for (const document of documents) addSparse(result, document, dotSparse(axis, document));
  return result;
}

/** Spherical k-means, from evenly spaced texts. */
function clusterCentres(vectors: Float32Array[], dimensions: number): Float32Array {
  const count = Math.ceil(Math.sqrt(vectors.length) / 2);
  const centres = new Float32Array(count * dimensions);
  for (let cluster = 0; cluster < count; cluster++) {
    centres.set(vectors[Math.floor((cluster * vectors.length) / count)] ?? [], cluster * dimensions);
  }
  for (let round = 0; round < CLUSTER_ROUNDS; round++) {
    const sums = centres.slice();
    for (const vector of vectors) {
      addScaled(rowOf(sums, nearestClusters(centres, vector)[0] ?? 0, dimensions), vector, 1);
    }
    for (let cluster = 0; cluster < count; cluster++) {
      centres.set(toUnit(rowOf(sums, cluster, dimensions)), cluster * dimensions);
    }
  }
  return centres;
}
