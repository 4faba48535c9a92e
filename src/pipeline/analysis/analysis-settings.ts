import type { Context } from '../../platform/index.js';
import type { AnalysisSettings } from '../../text/analysis/index.js';
import { readCategoriser, type CurrentCategoriser } from './categories/categoriser.js';
import { readGazetteer } from './entities/current-gazetteer.js';
import { readVocabulary } from './vocabulary.js';

export type CurrentSettings = AnalysisSettings & { categoriser: CurrentCategoriser };

/** What the steps of the analysis need from the database. Read for each batch, so every server follows a change. */
export async function readAnalysisSettings(ctx: Context): Promise<CurrentSettings> {
  return {
    categoriser: await readCategoriser(ctx),
    gazetteer: await readGazetteer(ctx),
    vocabulary: await readVocabulary(ctx),
  };
}
