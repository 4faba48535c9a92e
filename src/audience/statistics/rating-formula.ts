import { NEUTRAL_RATING } from '../../newsroom/assignments/index.js';

/** Totals over an author's published articles. */
export interface TrackRecord {
  articles: number;
  uniquenessSum: number;
  votes: number;
  starsSum: number;
  directViews: number;
  referredViews: number;
}

export interface RatingPart {
  criterion: 'STARS' | 'UNIQUENESS' | 'DIRECT_VIEWS' | 'REFERRED_VIEWS';
  weight: number;
  /** From 0 to 100. */
  score: number;
  /** The plain mean behind the score; null with no samples. */
  average: number | null;
  samples: number;
}

export const NO_RECORD: TrackRecord = {
  articles: 0,
  uniquenessSum: 0,
  votes: 0,
  starsSum: 0,
  directViews: 0,
  referredViews: 0,
};

// Every author starts with this many imagined neutral samples, so a short record moves the rating little.
const PRIOR_VOTES = 5;
const PRIOR_ARTICLES = 3;
/** The views per article that take a score halfway from neutral to 100. */
const HALFWAY_VIEWS = 50;

export function ratingPartsOf(record: TrackRecord): RatingPart[] {
  const { articles, votes, starsSum, uniquenessSum, directViews, referredViews } = record;
  const starsScore = bayesianScore((starsSum - votes) / 4, votes, PRIOR_VOTES);
  const uniquenessScore = bayesianScore(uniquenessSum, articles, PRIOR_ARTICLES);
  return [
    { criterion: 'STARS', weight: 0.55, score: starsScore, ...meanOf(starsSum, votes) },
    { criterion: 'UNIQUENESS', weight: 0.25, score: uniquenessScore, ...meanOf(uniquenessSum, articles) },
    {
      criterion: 'DIRECT_VIEWS',
      weight: 0.1,
      score: viewsScore(directViews, articles),
      ...meanOf(directViews, articles),
    },
    {
      criterion: 'REFERRED_VIEWS',
      weight: 0.1,
      score: viewsScore(referredViews, articles),
      ...meanOf(referredViews, articles),
    },
  ];
}

export function ratingOf(record: TrackRecord): number {
  return ratingPartsOf(record).reduce((sum, part) => sum + part.weight * part.score, 0);
}

/** `sum` adds up samples that each lie between 0 and 1. */
function bayesianScore(sum: number, samples: number, priorSamples: number): number {
  return (100 * sum + NEUTRAL_RATING * priorSamples) / (samples + priorSamples);
}

/** Never below neutral: a newsroom that records no views must not rank its writers under its newcomers. */
function viewsScore(views: number, articles: number): number {
  const perArticle = views / Math.max(articles, 1);
  return NEUTRAL_RATING + ((100 - NEUTRAL_RATING) * perArticle) / (perArticle + HALFWAY_VIEWS);
}

function meanOf(sum: number, samples: number): Pick<RatingPart, 'average' | 'samples'> {
  return { average: samples > 0 ? sum / samples : null, samples };
}
