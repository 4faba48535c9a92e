import { inOrderOf, isId, notFound, pageSize, Parameters, readCursor, toPage } from '../platform/index.js';
import type { Actor, Page, PageRequest, Queryable } from '../platform/index.js';
import { selectList, type ArticleColumn, type ArticleWith } from './columns.js';
import { listedFor, visibleTo, type ArticleFilter } from './visibility.js';

/** A context, or an actor with a transaction. */
export interface Reader {
  actor: Actor;
  db: Queryable;
}

export interface ArticleListRequest extends PageRequest {
  filter?: ArticleFilter | null;
}

/** Newest first, in one statement that reads only the given columns. */
export async function listArticles<Column extends ArticleColumn>(
  reader: Reader,
  request: ArticleListRequest,
  columns: readonly Column[],
): Promise<Page<ArticleWith<Column>>> {
  const size = pageSize(request);
  const filter = request.filter ?? {};
  const parameters = new Parameters();
  let condition = listedFor(reader.actor, filter, parameters);
  if (request.after) {
    const [time, id] = readCursor(request.after, (part) => /^-?\d{1,14}$/.test(part), isId);
    condition += ` and (a.listed_at, a.id) < (${parameters.add(new Date(Number(time)))}, ${parameters.add(id)})`;
  }
  // With the limit as a parameter, PostgreSQL would plan the statement again for every call.
  const rows = await reader.db.prepared<ArticleWith<Column | 'listedAt'>>(
    `select ${selectList([...columns, 'listedAt'])} from articles a
     where ${condition} order by a.listed_at desc, a.id desc limit ${size + 1}`,
    parameters.values,
  );
  return toPage(
    rows,
    size,
    (row) => [String(row.listedAt.getTime()), row.id],
    () => countArticles(reader, filter),
  );
}

async function countArticles(reader: Reader, filter: ArticleFilter): Promise<number> {
  const parameters = new Parameters();
  const [row] = await reader.db.query<{ count: number }>(
    `select count(*)::int as count from articles a where ${listedFor(reader.actor, filter, parameters)}`,
    parameters.values,
  );
  return row?.count ?? 0;
}

/** One article for each id, in the ids' order; null where there is none that the reader may see. */
export async function findArticles<Column extends ArticleColumn>(
  reader: Reader,
  ids: readonly string[],
  columns: readonly Column[],
): Promise<(ArticleWith<Column> | null)[]> {
  const wanted = ids.filter(isId);
  const parameters = new Parameters();
  // Only the plan for a single id is reused between calls.
  const match = wanted.length === 1 ? parameters.add(wanted[0]) : `any(${parameters.add(wanted)})`;
  const rows = await reader.db.prepared<ArticleWith<Column>>(
    `select ${selectList(columns)} from articles a
     where a.id = ${match} and ${visibleTo(reader.actor, parameters)}`,
    parameters.values,
  );
  return inOrderOf(ids, rows);
}

/** The article, or NOT_FOUND: one that the reader may not see does not exist for them. */
export async function requireArticle<Column extends ArticleColumn>(
  reader: Reader,
  id: string,
  columns: readonly Column[],
): Promise<ArticleWith<Column>> {
  const [article] = await findArticles(reader, [id], columns);
  if (!article) throw notFound('article', id);
  return article;
}
