import { cachedByStamp, type Stamped } from '../stamped.js';
import { rarityOf, type FeatureScale } from './features.js';

export interface LearnedCategory {
  id: string;
  /** How many labelled articles it was learned from. */
  labels: number;
  bias: number;
}

/** One linear scorer for each category. */
export interface CategoryModel {
  categories: LearnedCategory[];
  /** How many labelled articles it was trained on. */
  labels: number;
  features: Int32Array;
  /** Rows as long as `features`: their rarities, then each category's weights. */
  weights: Float32Array;
}

export const scaleOf = cachedByStamp<CategoryModel & Stamped, FeatureScale>(toScale);

export function toScale({ features, weights, labels }: CategoryModel): FeatureScale {
  const placeOf = new Map<number, number>();
  features.forEach((feature, place) => placeOf.set(feature, place));
  return { placeOf, rarities: weights.subarray(0, features.length), rarityOfUnknown: rarityOf(0, labels) };
}

export function weightsOf({ features, weights }: CategoryModel, category: number): Float32Array {
  return weights.subarray((category + 1) * features.length, (category + 2) * features.length);
}
