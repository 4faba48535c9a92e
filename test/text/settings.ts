import type { AnalysisSettings } from '../../src/text/analysis/index.js';

/** Those of an empty database. */
export const NO_SETTINGS: AnalysisSettings = {
  rules: { stamp: '', categories: [] },
};
