// A linear support vector machine with squared hinge loss, by dual coordinate descent (Hsieh and others, 2008).
import { addSparse, dotSparse, type SparseVector } from './sparse-vector.js';

export interface Sample {
  vector: SparseVector;
  squaredLength: number;
  isPositive: boolean;
  /** The paper's C: what a mistake on this sample costs, against the size of the weights. */
  cost: number;
  /** Its score before anything is learnt. */
  prior?: number;
}

/**
 * Fills `weights` and returns the bias. `biasScale` is the square of the constant feature that carries it; 0 for none.
 * Shuffle the samples first: descent is slow on runs of one kind.
 */
export function fitSvm(weights: Float32Array, samples: Sample[], rounds: number, biasScale = 0): number {
  const multipliers = new Float64Array(samples.length);
  let bias = 0;
  for (let round = 0; round < rounds; round++) {
    samples.forEach(({ vector, squaredLength, isPositive, cost, prior = 0 }, index) => {
      const sign = isPositive ? 1 : -1;
      const ridge = 0.5 / cost;
      const multiplier = multipliers[index] ?? 0;
      const gradient = sign * (prior + dotSparse(weights, vector) + bias) - 1 + ridge * multiplier;
      const step = Math.max(-multiplier, -gradient / (squaredLength + biasScale + ridge));
      if (step === 0) return;
      multipliers[index] = multiplier + step;
      bias += sign * step * biasScale;
      addSparse(weights, vector, sign * step);
    });
  }
  return bias;
}
