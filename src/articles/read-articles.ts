import {
  inOrderOf,
  isId,
  notFound,
  pageSize,
  Parameters,
  readCursor,
  toPage,
  type Actor,
  type Page,
  type PageRequest,
  type Queryable,
} from '../platform/index.js';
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

/** An article's place in the newest-first order. */
export interface Listed {
  id: string;
  listedAt: Date;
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
  const { from, order } = walk(request, parameters);
  const condition = listedFor(reader.actor, { ...filter, categoryId: null }, parameters);
  // With the limit as a parameter, PostgreSQL would plan the statement again for every call.
  const rows = await reader.db.prepared<ArticleWith<Column | 'listedAt'>>(
    `select ${selectList([...columns, 'listedAt'], reader.actor, parameters)} from ${from}
     where ${condition} order by ${order} limit ${size + 1}`,
    parameters.values,
  );
  return toPage(rows, size, listPositionOf, () => countArticles(reader, filter));
}

/** What a cursor of the newest-first order holds. */
export function listPositionOf({ listedAt, id }: Listed): string[] {
  return [String(listedAt.getTime()), id];
}

/** `from` and `order by` clauses that walk the articles in list order, so that a page reads only its own rows. */
function walk(request: ArticleListRequest, parameters: Parameters): { from: string; order: string } {
  const categoryId = request.filter?.categoryId;
  const start = request.after ? readListPosition(request.after, parameters) : null;
  if (categoryId == null) {
    return {
      from: start ? `(select * from articles where (listed_at, id) < ${start}) a` : 'articles a',
      order: 'a.listed_at desc, a.id desc',
    };
  }
  // The inner order and limit hold the planner to this walk even before a young table has statistics.
  return {
    from: `(select listed_at, article_id from category_listings
        where category_id = ${parameters.addId(categoryId)} and ${start ? `(listed_at, article_id) < ${start}` : 'true'}
        order by listed_at desc, article_id desc) c,
      lateral (select * from articles where id = c.article_id limit 1) a`,
    order: 'c.listed_at desc, c.article_id desc',
  };
}

/** A cursor of the newest-first order, as an SQL row to compare with. */
export function readListPosition(cursor: string, parameters: Parameters): string {
  const { listedAt, id } = readListCursor(cursor);
  return `(${parameters.add(listedAt)}, ${parameters.add(id)})`;
}

export function readListCursor(cursor: string): Listed {
  const [time, id] = readCursor(cursor, (part) => /^-?\d{1,14}$/.test(part), isId) as [string, string];
  return { id, listedAt: new Date(Number(time)) };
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
  // The subquery hides the array's size from the planner, so that it keeps one plan.
  const match =
    wanted.length === 1
      ? parameters.add(wanted[0])
      : `any((select ${parameters.add(wanted)}::bigint[])::bigint[])`;
  const rows = await reader.db.prepared<ArticleWith<Column>>(
    `select ${selectList(columns, reader.actor, parameters)} from articles a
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
