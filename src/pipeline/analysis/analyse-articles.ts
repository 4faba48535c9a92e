import type { ArticleBatch } from '../../articles/index.js';
import { defineEvent, isId, mapInThreads, type Context } from '../../platform/index.js';
import {
  analyseTexts,
  MAX_ANALYSED_CHARACTERS,
  type ArticleText,
  type TextAnalysis,
} from '../../text/analysis/index.js';
import { readAnalysisSettings, type CurrentSettings } from './analysis-settings.js';
import { linkDuplicates } from '../copies/link-duplicates.js';
import { holdCategoriser } from './categories/categoriser.js';
import { holdGazetteer } from './entities/current-gazetteer.js';
import { ANALYSIS_VERSION, storeResults, type ArticleVersion } from './store-results.js';
import { placeInStories } from '../stories/place-articles.js';
import { weighKeywords } from './term-frequencies.js';

/** These articles have their categories, entities, stories and duplicates. It may be said of an article again. */
export const articlesAnalysed = defineEvent<ArticleBatch>('articles analysed');

const BATCH_SIZE = 200;

interface AnalysedBatch {
  settings: CurrentSettings;
  analyses: (ArticleVersion & TextAnalysis)[];
}

/** Returns when the articles' current texts are analysed. Safe to repeat, also at once and in other processes. */
export async function analyseArticles(ctx: Context, { articleIds }: ArticleBatch): Promise<void> {
  const ids = [...new Set(articleIds)].filter(isId);
  const batchAt = (start: number): string[] => ids.slice(start, start + BATCH_SIZE);
  let analysed = await analysePending(ctx, batchAt(0));
  for (let start = 0; start < ids.length; start += BATCH_SIZE) {
    // The threads work on the next batch while the database takes this one.
    [analysed] = await Promise.all([
      analysePending(ctx, batchAt(start + BATCH_SIZE)),
      finishBatch(ctx, batchAt(start), analysed),
    ]);
  }
}

/** Stores a batch, then runs the steps that compare its articles with the store. */
async function finishBatch(ctx: Context, ids: string[], analysed: AnalysedBatch | null): Promise<void> {
  let pending = analysed;
  while (pending && !(await storeBatch(ctx, pending))) pending = await analysePending(ctx, ids);
  await linkDuplicates(ctx, ids);
  await placeInStories(ctx, ids);
  await ctx.transaction((tx) => tx.emit(articlesAnalysed, { articleIds: ids }));
}

/** Null when all of them are analysed already. */
async function analysePending(ctx: Context, ids: string[]): Promise<AnalysedBatch | null> {
  if (ids.length === 0) return null;
  const articles = await ctx.db.query<ArticleVersion & ArticleText>(
    `select a.id, a.content_version as "contentVersion", a.language, left(a.title, $3) as title, left(a.text, $3) as text
     from articles a
     where a.id = any($1) and (a.content_version, $2::int) is distinct from
       (select (content_version, analysis_version) from article_analyses where article_id = a.id)
     order by a.id`,
    [ids, ANALYSIS_VERSION, MAX_ANALYSED_CHARACTERS],
  );
  if (articles.length === 0) return null;
  const settings = await readAnalysisSettings(ctx);
  const answers = await mapInThreads(analyseTexts, articles, settings);
  const analyses = articles.map(({ id, contentVersion }, index) => ({
    id,
    contentVersion,
    ...(answers[index] as TextAnalysis),
  }));
  for (const { id, failure } of analyses) {
    if (failure) ctx.log.error({ failure, articleId: id }, 'An article could not be analysed.');
  }
  return { settings, analyses };
}

/** False when a text or the settings changed meanwhile, so that something is left to do. */
async function storeBatch(ctx: Context, { settings, analyses }: AnalysedBatch): Promise<boolean> {
  const keywords = await weighKeywords(ctx.db, analyses);
  const results = analyses.map((analysis, index) => ({ ...analysis, keywords: keywords[index] ?? [] }));
  return ctx.transaction(
    async (tx) =>
      (await holdCategoriser(tx, settings.categoriser)) &&
      (await holdGazetteer(tx, settings.gazetteer)) &&
      (await storeResults(tx, results)) === results.length,
  );
}
