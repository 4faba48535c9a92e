import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { checkInput, readSetting, writeSetting, type Context, type Queryable } from '../../platform/index.js';
import { DEFAULT_WEIGHTS, type RatingWeights } from './rating-formula.js';

const SETTING = 'rating weights';

const weight = z.number().min(0).max(1000);
const weightsSchema = z
  .object({ stars: weight, uniqueness: weight, directViews: weight, referredViews: weight })
  .refine(
    (weights) => Object.values(weights).some((value) => value > 0),
    'At least one weight must be above 0.',
  );

export async function readWeights(db: Queryable): Promise<RatingWeights> {
  return (await readSetting<RatingWeights>(db, SETTING)) ?? DEFAULT_WEIGHTS;
}

export function ratingWeights(ctx: Context): Promise<RatingWeights> {
  requirePermission(ctx.actor, 'read statistics');
  return readWeights(ctx.db);
}

/** Scales them to add up to 1. */
export async function writeWeights(tx: Queryable, input: unknown): Promise<RatingWeights> {
  const { stars, uniqueness, directViews, referredViews } = checkInput(weightsSchema, input);
  const sum = stars + uniqueness + directViews + referredViews;
  const weights = {
    stars: stars / sum,
    uniqueness: uniqueness / sum,
    directViews: directViews / sum,
    referredViews: referredViews / sum,
  };
  await writeSetting(tx, SETTING, weights);
  return weights;
}
