// Staff can also see drafts, which no digest, issue, mail or figure takes in.
import { Parameters, type Actor } from '../platform/index.js';
import { selectList, type ArticleColumn, type ArticleWith } from './columns.js';
import type { Reader } from './read-articles.js';
import { IS_RELEASED, listedFor, type ArticleFilter } from './visibility.js';

/** `listedFor`, without the drafts. */
export function releasedFor(actor: Actor, filter: ArticleFilter, parameters: Parameters): string {
  return `${listedFor(actor, filter, parameters)} and ${IS_RELEASED}`;
}

/** Newest first, and not in pages: without a limit, all that match. */
export function listReleased<Column extends ArticleColumn>(
  { actor, db }: Reader,
  filter: ArticleFilter,
  columns: readonly Column[],
  limit?: number,
): Promise<ArticleWith<Column>[]> {
  const parameters = new Parameters();
  return db.query(
    `select ${selectList(columns, actor, parameters)} from articles a where ${releasedFor(actor, filter, parameters)}
     order by a.listed_at desc, a.id desc limit ${limit ?? 'all'}`,
    parameters.values,
  );
}
