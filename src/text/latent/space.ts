import { countStems, tellingStems } from '../search/stems.js';
import { addScaled, dot, rowOf, toUnit } from './vectors.js';

export interface LatentSpace {
  dimensions: number;
  /** Each term's row in `basis`. */
  rows: Map<string, number>;
  /** A row for each term, with its inverse document frequency multiplied in. */
  basis: Float32Array;
  /** A row for each cluster. */
  centres: Float32Array;
}

interface Placement {
  cluster: number;
  vector: Int8Array;
}

/** Where a text, given as an index entry's stems, lies in the space. Zero if the space knows none of its words. */
export function foldIn(
  { dimensions, rows, basis }: Omit<LatentSpace, 'centres'>,
  stems: string,
): Float32Array {
  const vector = new Float32Array(dimensions);
  for (const [stem, count] of countStems(tellingStems(stems))) {
    const row = rows.get(stem);
    if (row !== undefined) addScaled(vector, rowOf(basis, row, dimensions), 1 + Math.log(count));
  }
  return toUnit(vector);
}

/** Nearest first. */
export function nearestClusters(centres: Float32Array, vector: Float32Array): number[] {
  const cosines = Array.from({ length: centres.length / vector.length }, (_, cluster) =>
    dot(rowOf(centres, cluster, vector.length), vector),
  );
  return [...cosines.keys()].sort((a, b) => (cosines[b] ?? 0) - (cosines[a] ?? 0));
}

export function placeTexts({ space, texts }: { space: LatentSpace; texts: string[] }): Placement[] {
  return texts.map((stems) => {
    const vector = foldIn(space, stems);
    return {
      cluster: nearestClusters(space.centres, vector)[0] ?? 0,
      vector: Int8Array.from(vector, (value) => Math.round(value * 127)),
    };
  });
}
