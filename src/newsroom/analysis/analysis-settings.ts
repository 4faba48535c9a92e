import type { Context } from '../../platform/index.js';
import type { AnalysisSettings } from '../../text/analysis/index.js';
import { readRules } from './rules.js';

/** What the steps of the analysis need from the database. Read for each batch, so every server follows a change. */
export async function readAnalysisSettings(ctx: Context): Promise<AnalysisSettings> {
  return {
    rules: await readRules(ctx.db),
  };
}
