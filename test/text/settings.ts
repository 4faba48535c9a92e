import { packGazetteer, type AnalysisSettings } from '../../src/text/analysis/index.js';

/** Those of an empty database. */
export const NO_SETTINGS: AnalysisSettings = {
  categoriser: { rules: { stamp: '', categories: [] }, model: null },
  gazetteer: packGazetteer('', []),
  vocabulary: { stamp: '', json: '{"stopWords":[],"terms":[]}' },
};
