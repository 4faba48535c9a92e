// What `runInThread` and `mapInThreads` can run. Every thread loads this, so it imports from text/ alone.
export { analyseTexts, annotateTexts, categoriseTexts, trainCategoryModel } from '../text/analysis/index.js';
export { clusterTexts } from '../text/clustering/cluster-texts.js';
export { learnModel } from '../text/lattice/topic-model.js';
export { buildSpace, placeTexts } from '../text/latent/index.js';
