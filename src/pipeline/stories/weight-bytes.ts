import type { TermWeights } from '../../text/analysis/index.js';
import { fromBytes, toBytes } from '../analysis/word-codes.js';

/** Weights are stored as whole ten-thousandths. */
const SCALE = 10_000;

export function weightsToBytes(weights: TermWeights): Buffer {
  const pairs = new Int32Array(weights.size * 2);
  let index = 0;
  for (const [term, weight] of weights) {
    pairs[index++] = term;
    pairs[index++] = Math.min(Math.ceil(weight * SCALE), 0x7fffffff);
  }
  return toBytes(pairs);
}

export function weightsFromBytes(bytes: Buffer): TermWeights {
  const pairs = fromBytes(bytes);
  const weights: TermWeights = new Map();
  for (let index = 0; index < pairs.length; index += 2) {
    weights.set(pairs[index] ?? 0, (pairs[index + 1] ?? 0) / SCALE);
  }
  return weights;
}
