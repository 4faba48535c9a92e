import { columnLists } from '../../platform/database/column-lists.js';
import { binaryTextArray, type Queryable, type Transaction } from '../../platform/index.js';
import { PUBLICATION_FIELDS, type Publication } from '../../sources/index.js';
import { ArticleEntity } from '../article.entity.js';
import type { Article } from '../fields.js';
import { markStale } from '../stale.js';
import { detachCopies } from './copies.js';

/** With an author it is a draft, and without one a gathered article. */
export type NewArticle = Publication &
  Pick<Article, 'isPublic'> &
  Partial<Pick<Article, 'sourceId' | 'authorId'>>;

const SUPPLIED = Object.keys(PUBLICATION_FIELDS) as (keyof Publication)[];
// The bodies travel apart from the JSON, in binary, so that neither side has to escape them.
const JSON_PART = columnLists(ArticleEntity, [
  ...SUPPLIED.filter((name) => name !== 'html' && name !== 'text'),
  ...(['isPublic', 'sourceId', 'authorId'] as const),
]);

const INSERT = `
  insert into articles (${JSON_PART.columns}, html, text, origin, status, source_ids, listed_at, created_at, updated_at)
  select given.*, case when "authorId" is null then 'GATHERED' else 'WRITTEN' end,
    case when "authorId" is null then 'GATHERED' else 'DRAFT' end,
    array_remove(array["sourceId"], null), least("publishedAt", $4), $4, $4
  from rows from (jsonb_to_recordset($1) as (${JSON_PART.typed}), unnest($2::text[]), unnest($3::text[]))
    as given (${JSON_PART.fields}, html, text)
  returning id`;

/** Returns the new ids in the articles' order. */
export async function insertArticles(tx: Transaction, articles: NewArticle[], now: Date): Promise<string[]> {
  if (articles.length === 0) return [];
  const withoutBodies = articles.map((article) => ({
    ...article,
    html: undefined,
    text: undefined,
    publishedAt: article.authorId ? null : (article.publishedAt ?? now),
  }));
  const rows = await tx.prepared<{ id: string }>(INSERT, [
    JSON.stringify(withoutBodies),
    binaryTextArray(articles.map(({ html }) => html)),
    binaryTextArray(articles.map(({ text }) => text)),
    now,
  ]);
  const ids = rows.map(({ id }) => id);
  await markStale(tx, ids, 'analyse');
  return ids;
}

/** The earliest copy that is left becomes the original. */
export async function deleteArticles(tx: Queryable, ids: readonly string[]): Promise<void> {
  await detachCopies(tx, ids);
  await tx.query('delete from articles where id = any($1)', [ids]);
}
