import type { Context } from '../platform/index.js';
import type { ArticleRow } from '../sources/files/index.js';
import { toSingleLine } from '../text/html/characters.js';
import { findOverflowing, labelArticles } from '../pipeline/index.js';
import { storePublications } from '../intake/index.js';
import { reject, type ImportReport } from './import-report.js';
import { findOwnExports } from './own-exports.js';

const MAX_CATEGORIES = 50;
const MAX_NAME_LENGTH = 100;

function withUsableCategories(row: ArticleRow, report: ImportReport): ArticleRow[] {
  const categories = row.categories
    ?.map((path) => path.map(toSingleLine).filter(Boolean))
    .filter((path) => path[0]);
  if (!categories) return [row];
  if (
    categories.length <= MAX_CATEGORIES &&
    categories.flat().every((name) => name.length <= MAX_NAME_LENGTH)
  ) {
    return [{ ...row, categories }];
  }
  const problem = `A row can have ${MAX_CATEGORIES} categories, with names of up to ${MAX_NAME_LENGTH} characters.`;
  reject(report, { line: row.line, problem });
  return [];
}

function labelsOf(
  placed: { row: ArticleRow | undefined; articleId: string }[],
): Parameters<typeof labelArticles>[1] {
  return placed.flatMap(({ row, articleId }) =>
    row?.categories ? [{ articleId, paths: row.categories }] : [],
  );
}

/** Stores articles together with their labels, and returns the ids that may need analysis. */
export async function storeRows(
  ctx: Context,
  found: ArticleRow[],
  isPublic: boolean,
  report: ImportReport,
): Promise<string[]> {
  if (found.length === 0) return [];
  const usable = found.flatMap((row) => withUsableCategories(row, report));
  const overflowing = await findOverflowing(ctx.db, usable);
  for (const [{ line }, problem] of overflowing) reject(report, { line, problem });
  const rows = usable.filter((row) => !overflowing.has(row));
  const own = await findOwnExports(ctx, rows, isPublic);
  const ownLabels = labelsOf([...own].map(([row, articleId]) => ({ row, articleId })));
  if (ownLabels.length > 0) await ctx.transaction((tx) => labelArticles(tx, ownLabels));

  // The categories travel with the item, so that a row whose labels alone have changed counts as changed.
  const byItem = new Map<object, ArticleRow>(
    rows
      .filter((row) => !own.has(row))
      .map((row) => [{ ...row.publication, categories: row.categories }, row]),
  );
  const tally = await storePublications(ctx, [...byItem.keys()], {
    origin: { sourceId: null, isPublic },
    onRejected: (raw, problem) => reject(report, { line: byItem.get(raw)?.line ?? 0, problem }),
    onPlaced: (tx, placed) =>
      labelArticles(tx, labelsOf(placed.map(({ raw, articleId }) => ({ row: byItem.get(raw), articleId })))),
  });
  report.stored += tally.storedIds.length;
  report.updated += tally.updated;
  report.unchanged += tally.unchanged + tally.repeated + own.size;
  // An import that was killed leaves rows stored but not analysed. For the others analysis finds nothing to do.
  return [...new Set([...tally.knownIds, ...tally.changedIds])];
}
