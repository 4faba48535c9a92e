import type { Context } from '../../platform/index.js';
import type { ArticleRow } from '../../sources/files/index.js';
import { labelArticles } from '../analysis/index.js';
import { storePublications } from '../gathering/index.js';
import { reject, type ImportReport } from './import-report.js';

// The import analyses its rows itself, in order. The queued jobs only stand in if it is interrupted.
const STAND_IN_AFTER_MS = 120_000;

/** Stores articles together with their labels, and returns the ids that need analysis. */
export async function storeRows(
  ctx: Context,
  rows: ArticleRow[],
  isPublic: boolean,
  report: ImportReport,
): Promise<string[]> {
  // The categories travel with the item, so that a row whose labels alone have changed counts as changed.
  const byItem = new Map<object, ArticleRow>(
    rows.map((row) => [{ ...row.publication, categories: row.categories }, row]),
  );
  const tally = await storePublications(ctx, [...byItem.keys()], {
    origin: { sourceId: null, isPublic },
    jobsRunAt: new Date(ctx.now().getTime() + STAND_IN_AFTER_MS),
    onRejected: (raw, problem) => reject(report, { line: byItem.get(raw)?.line ?? 0, problem }),
    onPlaced: (tx, placed) =>
      labelArticles(
        tx,
        placed.flatMap(({ raw, articleId }) => {
          const paths = byItem.get(raw)?.categories;
          return paths ? [{ articleId, paths }] : [];
        }),
      ),
  });
  report.stored += tally.storedIds.length;
  report.updated += tally.updated;
  report.unchanged += tally.unchanged + tally.repeated;
  return tally.changedIds;
}
