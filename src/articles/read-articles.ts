import {
  inOrderOf,
  isId,
  notFound,
  pageSize,
  Parameters,
  readCursor,
  toPage,
  type Actor,
  type Context,
  type Page,
  type PageRequest,
  type Queryable,
} from '../platform/index.js';
import { selectList, type ArticleColumn, type ArticleWith } from './columns.js';
import { idRanges, narrowRange } from './id-ranges.js';
import { isByEntity, listedFor, visibleTo, type ArticleFilter } from './visibility.js';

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

/** What is still to be read of a list. */
interface Rest<Column extends ArticleColumn> {
  filter: ArticleFilter;
  after: Listed | null;
  count: number;
  columns: readonly Column[];
}

/** Looking an article up in another table costs several times as much as passing over it. */
const WALKED_PER_STEP = { usual: 2000, withLookUps: 400 };
const COUNTED_PER_STEP = { usual: 10_000, withLookUps: 1000 };

/** Newest first, reading only the given columns. It takes one statement, unless the filter passes over many articles. */
export async function listArticles<Column extends ArticleColumn>(
  ctx: Context,
  request: ArticleListRequest,
  columns: readonly Column[],
): Promise<Page<ArticleWith<Column>>> {
  const size = pageSize(request);
  const filter = request.filter ?? {};
  const after = request.after ? readListCursor(request.after) : null;
  const read = isInOneIndex(filter) ? readAtOnce : readInSteps;
  const rows = await read<Column | 'listedAt'>(ctx, {
    filter,
    after,
    count: size + 1,
    columns: [...columns, 'listedAt'],
  });
  return toPage(rows, size, listPositionOf, () => countArticles(ctx, filter));
}

/** What a cursor of the newest-first order holds. */
export function listPositionOf({ listedAt, id }: Listed): string[] {
  return [String(listedAt.getTime()), id];
}

/** Whether an index holds the filter's articles in list order, with few others between them. */
function isInOneIndex(filter: ArticleFilter): boolean {
  const { storyId, authorId, topicId, origin, status } = filter;
  const isWritten = origin === 'WRITTEN' || (status != null && status !== 'GATHERED');
  if (isByEntity(filter)) return false;
  if (isWritten || (storyId ?? authorId ?? topicId) != null) return true;
  const { sourceId, categoryId, language, tonality, triaged, condition } = filter;
  return (sourceId ?? categoryId ?? language ?? tonality ?? triaged ?? condition) == null;
}

function needsLookUps(filter: ArticleFilter): boolean {
  return isByEntity(filter) || (filter.categoryId ?? filter.triaged) != null;
}

function readAtOnce<Column extends ArticleColumn>(
  { actor, db }: Reader,
  { filter, after, count, columns }: Rest<Column>,
): Promise<ArticleWith<Column>[]> {
  const parameters = new Parameters();
  const listed = listedFor(actor, filter, parameters);
  // `offset 0` makes it read a range by its ids, where the planner would walk the whole list.
  const rows = filter.range
    ? `(select * from articles a where ${listed} offset 0) a where true`
    : `articles a where ${listed}`;
  // With the limit as a parameter, PostgreSQL would plan the statement again for every call.
  const sql = `select ${selectList(columns, actor, parameters)} from ${rows}
     and ${isAfter('a.listed_at, a.id', after, parameters)} order by a.listed_at desc, a.id desc limit ${count}`;
  // A range's ids are written into the statement, so it is of no use a second time.
  return filter.range ? db.query(sql, parameters.values) : db.prepared(sql, parameters.values);
}

async function readInSteps<Column extends ArticleColumn>(
  ctx: Context,
  rest: Rest<Column | 'listedAt'>,
): Promise<ArticleWith<Column | 'listedAt'>[]> {
  const found: ArticleWith<Column | 'listedAt'>[] = [];
  for (let { after } = rest; ;) {
    const rows = await readStep(ctx, { ...rest, after });
    found.push(...rows.filter(({ isUntried }) => !isUntried));
    const untried: Listed | undefined = rows.find(({ isUntried }) => isUntried);
    if (found.length >= rest.count || !untried) return found.slice(0, rest.count);

    const range = after === rest.after && (await narrowRange(ctx, rest.filter));
    if (range) return readAtOnce(ctx, { ...rest, filter: { ...rest.filter, range, oneByOne: true } });
    // The place just before it.
    after = { listedAt: untried.listedAt, id: String(Number(untried.id) + 1) };
  }
}

/** The matches among a step's worth of articles, and then the article at which the next step starts. */
function readStep<Column extends ArticleColumn>(
  { actor, db }: Reader,
  rest: Rest<Column>,
): Promise<(ArticleWith<Column> & { isUntried: boolean })[]> {
  const { filter, columns, count } = rest;
  const size = WALKED_PER_STEP[needsLookUps(filter) ? 'withLookUps' : 'usual'];
  const parameters = new Parameters();
  const condition = listedFor(actor, { ...filter, categoryId: null, oneByOne: true }, parameters);
  // The rows keep their order. Asking for it again would try them all, even when the first fill the page.
  return db.prepared(
    `select ${selectList(columns, actor, parameters)}, a.place > ${size} as "isUntried"
     from ${walk(actor, rest, size + 1, parameters)}
     where a.place > ${size} or ${condition} limit ${count}`,
    parameters.values,
  );
}

/** A `from` clause for the next articles in list order, as `a`, each with its `place` among them. */
function walk(
  actor: Actor,
  { filter, after }: Rest<ArticleColumn>,
  limit: number,
  parameters: Parameters,
): string {
  const numbered = (columns: string, rows: string, id: string): string =>
    `(select ${columns}, row_number() over (order by listed_at desc, ${id} desc rows unbounded preceding) as place
      from ${rows} and ${isAfter(`listed_at, ${id}`, after, parameters)}
      order by listed_at desc, ${id} desc limit ${limit})`;
  const { categoryId, from, to, includeDuplicates } = filter;
  if (categoryId == null) {
    const listed = listedFor(actor, { from, to, includeDuplicates }, parameters);
    return `${numbered('*', `articles a where ${listed}`, 'id')} a`;
  }
  const conditions = [`category_id = ${parameters.addId(categoryId)}`];
  if (from) conditions.push(`listed_at >= ${parameters.add(from)}`);
  if (to) conditions.push(`listed_at <= ${parameters.add(to)}`);
  // The inner limit holds the planner to this walk even before a young table has statistics.
  return `${numbered('article_id', `category_listings where ${conditions.join(' and ')}`, 'article_id')} c,
    lateral (select *, c.place from articles where id = c.article_id limit 1) a`;
}

function isAfter(columns: string, place: Listed | null, parameters: Parameters): string {
  return place ? `(${columns}) < (${parameters.add(place.listedAt)}, ${parameters.add(place.id)})` : 'true';
}

export function readListCursor(cursor: string): Listed {
  const [time, id] = readCursor(cursor, (part) => /^-?\d{1,14}$/.test(part), isId) as [string, string];
  return { id, listedAt: new Date(Number(time)) };
}

async function countArticles(ctx: Context, filter: ArticleFilter): Promise<number> {
  // The index that counts are read from lacks the sources.
  const size = COUNTED_PER_STEP[needsLookUps(filter) || filter.sourceId != null ? 'withLookUps' : 'usual'];
  let count = 0;
  for (const range of await idRanges(ctx, size, filter)) {
    const parameters = new Parameters();
    const [row] = await ctx.db.query<{ count: number }>(
      `select count(*)::int as count from articles a where ${listedFor(ctx.actor, { ...filter, range }, parameters)}`,
      parameters.values,
    );
    count += row?.count ?? 0;
  }
  return count;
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
