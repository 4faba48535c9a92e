import { NEUTRAL_RATING } from '../../newsroom/assignments/index.js';

export const NO_RECORD = {
  articles: 0,
  uniquenessSum: 0,
  votes: 0,
  starsSum: 0,
  directViews: 0,
  referredViews: 0,
};

/** Totals over an author's published articles. */
export type TrackRecord = typeof NO_RECORD;

/** Totals over the articles that a moderator decided on; the votes are on those that they approved. */
export interface ReviewRecord {
  articles: number;
  hoursSum: number;
  /** Each decision adds between 0 (late) and 1 (at once). */
  promptnessSum: number;
  votes: number;
  starsSum: number;
}

export const DEFAULT_WEIGHTS = { stars: 0.55, uniqueness: 0.25, directViews: 0.1, referredViews: 0.1 };

/** They add up to 1. */
export type RatingWeights = typeof DEFAULT_WEIGHTS;

export interface RatingPart {
  criterion: 'STARS' | 'UNIQUENESS' | 'DIRECT_VIEWS' | 'REFERRED_VIEWS' | 'PROMPTNESS' | 'REVIEWS';
  weight: number;
  /** From 0 to 100. */
  score: number;
  /** The plain mean behind the score; null with no samples. */
  average: number | null;
  samples: number;
}

// Every author starts with this many imagined neutral samples, so a short record moves the rating little.
const PRIOR_VOTES = 5;
const PRIOR_ARTICLES = 3;
/** The views per article that take a score halfway from neutral to 100. */
const HALFWAY_VIEWS = 50;
/** The same for the articles that a moderator has reviewed. */
const HALFWAY_REVIEWS = 20;

export function ratingPartsOf(record: TrackRecord, weights: RatingWeights): RatingPart[] {
  const { articles, uniquenessSum, directViews, referredViews } = record;
  return [
    { criterion: 'STARS', weight: weights.stars, ...starsPart(record) },
    {
      criterion: 'UNIQUENESS',
      weight: weights.uniqueness,
      score: bayesianScore(uniquenessSum, articles, PRIOR_ARTICLES),
      ...meanOf(uniquenessSum, articles),
    },
    { criterion: 'DIRECT_VIEWS', weight: weights.directViews, ...viewsPart(directViews, articles) },
    { criterion: 'REFERRED_VIEWS', weight: weights.referredViews, ...viewsPart(referredViews, articles) },
  ];
}

export function ratingOf(record: TrackRecord, weights: RatingWeights = DEFAULT_WEIGHTS): number {
  return weightedSum(ratingPartsOf(record, weights));
}

export function moderatorPartsOf(record: ReviewRecord): RatingPart[] {
  const { articles, hoursSum, promptnessSum } = record;
  return [
    { criterion: 'STARS', weight: 0.4, ...starsPart(record) },
    {
      criterion: 'PROMPTNESS',
      weight: 0.4,
      score: bayesianScore(promptnessSum, articles, PRIOR_ARTICLES),
      ...meanOf(hoursSum, articles),
    },
    {
      criterion: 'REVIEWS',
      weight: 0.2,
      score: risingScore(articles, HALFWAY_REVIEWS),
      average: null,
      samples: articles,
    },
  ];
}

export function weightedSum(parts: RatingPart[]): number {
  return parts.reduce((sum, part) => sum + part.weight * part.score, 0);
}

type Measure = Omit<RatingPart, 'criterion' | 'weight'>;

function starsPart({ votes, starsSum }: { votes: number; starsSum: number }): Measure {
  return { score: bayesianScore((starsSum - votes) / 4, votes, PRIOR_VOTES), ...meanOf(starsSum, votes) };
}

function viewsPart(views: number, articles: number): Measure {
  return { score: risingScore(views / Math.max(articles, 1), HALFWAY_VIEWS), ...meanOf(views, articles) };
}

/** `sum` adds up samples that each lie between 0 and 1. */
function bayesianScore(sum: number, samples: number, priorSamples: number): number {
  return (100 * sum + NEUTRAL_RATING * priorSamples) / (samples + priorSamples);
}

/** Never below neutral: a newsroom that records no views must not rank its writers under its newcomers. */
function risingScore(amount: number, halfway: number): number {
  return NEUTRAL_RATING + ((100 - NEUTRAL_RATING) * amount) / (amount + halfway);
}

function meanOf(sum: number, samples: number): Pick<RatingPart, 'average' | 'samples'> {
  return { average: samples > 0 ? sum / samples : null, samples };
}
