// What `runInThread` and `mapInThreads` can run. Every thread loads this, so it imports from text/ alone.
export { analyseTexts, annotateTexts, categoriseTexts, trainCategoryModel } from '../text/analysis/index.js';
