/** Parallel lists: positions in a dense row of weights, and the values there. */
export interface SparseVector {
  places: Int32Array;
  values: Float32Array;
}

export function dotSparse(weights: Float32Array, { places, values }: SparseVector): number {
  let sum = 0;
  for (let index = 0; index < places.length; index++) {
    sum += (weights[places[index] as number] as number) * (values[index] as number);
  }
  return sum;
}

export function addSparse(weights: Float32Array, { places, values }: SparseVector, factor: number): void {
  for (let index = 0; index < places.length; index++) {
    (weights[places[index] as number] as number) += factor * (values[index] as number);
  }
}
