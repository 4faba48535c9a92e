// Latent semantic indexing by subspace iteration. Cosines depend only on the subspace that the leading singular
// vectors span, so the vectors themselves are never worked out.
import { hashOf } from '../language/index.js';
import { countStems, tellingStems } from '../search/stems.js';
import { foldIn, nearestClusters, type LatentSpace } from './space.js';
import { addScaled, dot, rowOf, toUnit } from './vectors.js';

interface Document {
  rows: number[];
  weights: Float32Array;
}

const MAX_TERMS = 12_000;
const MAX_DIMENSIONS = 64;
const TEXTS_PER_DIMENSION = 25;
const SUBSPACE_ROUNDS = 5;
const CLUSTER_ROUNDS = 6;

/** The same texts give the same space. Each text is an index entry's stems. */
export function buildSpace(texts: string[]): LatentSpace {
  const counts = texts.map((stems) => countStems(tellingStems(stems)));
  const terms = [...countStems(counts.flatMap((count) => [...count.keys()]))]
    .filter(([, frequency]) => frequency > 1)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_TERMS);
  const rows = new Map(terms.map(([term], row) => [term, row]));
  const rarities = terms.map(([, frequency]) => Math.log((texts.length + 1) / frequency));
  const documents = counts.map((count): Document => {
    const known = [...count].flatMap(([stem, times]) => {
      const row = rows.get(stem);
      return row === undefined ? [] : [{ row, weight: (1 + Math.log(times)) * (rarities[row] ?? 0) }];
    });
    return {
      rows: known.map(({ row }) => row),
      weights: toUnit(Float32Array.from(known, ({ weight }) => weight)),
    };
  });

  const dimensions = Math.min(MAX_DIMENSIONS, Math.ceil(texts.length / TEXTS_PER_DIMENSION));
  const basis = new Float32Array(terms.length * dimensions);
  leadingAxes(documents, terms.length, dimensions).forEach((axis, dimension) => {
    axis.forEach((value, row) => (basis[row * dimensions + dimension] = value * (rarities[row] ?? 0)));
  });
  const vectors = texts.map((stems) => foldIn({ dimensions, rows, basis }, stems));
  return { dimensions, rows, basis, centres: clusterCentres(vectors, dimensions) };
}

function leadingAxes(documents: Document[], termCount: number, dimensions: number): Float32Array[] {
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

function timesCovariance(documents: Document[], axis: Float32Array): Float32Array {
  const result = new Float32Array(axis.length);
  for (const { rows, weights } of documents) {
    let along = 0;
    for (let index = 0; index < rows.length; index++) {
      along += (weights[index] ?? 0) * (axis[rows[index] ?? 0] ?? 0);
    }
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] ?? 0;
      result[row] = (result[row] ?? 0) + along * (weights[index] ?? 0);
    }
  }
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
