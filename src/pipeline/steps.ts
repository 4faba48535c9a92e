import type { StepName } from '../articles/index.js';
import type { Context } from '../platform/index.js';
import { analyseArticles } from './analysis/analyse-articles.js';
import { announceArticles } from './arrivals/arrivals.js';
import { categoriseArticles } from './categories/categorise-articles.js';
import { linkCopies } from './copies/link-copies.js';
import { annotateArticles } from './entities/annotate-articles.js';
import { indexArticles } from './indexing/index-articles.js';
import { placeInStories } from './stories/place-articles.js';
import { matchArticles } from './topics/match-articles.js';

/**
 * A step takes a batch of articles that the earlier steps have finished. After a crash it may get them again, and
 * some may have been changed or deleted meanwhile; the pipeline brings a changed one back by itself.
 */
type Step = (ctx: Context, articleIds: string[]) => Promise<void>;

export const STEP_FUNCTIONS: Record<StepName, Step> = {
  analyse: analyseArticles,
  categorise: categoriseArticles,
  annotate: annotateArticles,
  'link copies': linkCopies,
  'place in story': placeInStories,
  index: indexArticles,
  'match topics': matchArticles,
  announce: announceArticles,
};
