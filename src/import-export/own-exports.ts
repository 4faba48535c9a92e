import { findArticles, type ArticleWith } from '../articles/index.js';
import type { Context } from '../platform/index.js';
import type { ArticleRow } from '../sources/files/index.js';
import { completePublication } from '../sources/index.js';
import { toSingleLine } from '../text/html/characters.js';

const COMPARED = [
  'createdAt',
  'isPublic',
  'title',
  'text',
  'url',
  'doi',
  'venue',
  'byline',
  'publishedAt',
] as const;

function isExportOf(row: ArticleRow, article: ArticleWith<(typeof COMPARED)[number]>): boolean {
  if (row.exportedFrom?.createdAt !== article.createdAt.toISOString()) return false;
  const given = completePublication(row.publication, null);
  return (
    (['title', 'url', 'doi', 'venue'] as const).every((field) => given[field] === article[field]) &&
    (article.byline === null || given.byline === article.byline) &&
    (given.publishedAt === null || given.publishedAt.getTime() === article.publishedAt?.getTime()) &&
    toSingleLine(given.text) === toSingleLine(article.text)
  );
}

/**
 * The rows that were exported from this very store and still say the same, with their articles' ids. Gathering
 * would not know those that have no address.
 */
export async function findOwnExports(
  ctx: Context,
  rows: ArticleRow[],
  isPublic: boolean,
): Promise<Map<ArticleRow, string>> {
  const claimed = rows.filter((row) => row.exportedFrom);
  const ids = claimed.flatMap((row) => row.exportedFrom?.id ?? []);
  const articles = ids.length > 0 ? await findArticles(ctx, ids, COMPARED) : [];
  return new Map(
    claimed.flatMap((row, index) => {
      const article = articles[index];
      return article && (article.isPublic || !isPublic) && isExportOf(row, article)
        ? [[row, article.id]]
        : [];
    }),
  );
}
