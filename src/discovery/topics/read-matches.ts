import {
  listedFor,
  selectList,
  visibleTo,
  type ArticleColumn,
  type ArticleListRequest,
  type ArticleWith,
} from '../../articles/index.js';
import {
  countRows,
  isId,
  pageSize,
  Parameters,
  readCursor,
  toPage,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import type { Topic } from '../../pipeline/index.js';

/** SQL that joins `articles a` to rows `m`, whose `rank` orders them, and ends in a condition. */
type Rows = (parameters: Parameters) => string;

/** What the owner has not judged yet, best first. */
export function listMatches<Column extends ArticleColumn>(
  ctx: Context,
  topic: Topic,
  request: ArticleListRequest,
  columns: readonly Column[],
): Promise<Page<ArticleWith<Column>>> {
  const rows: Rows = (parameters) => `
    (select topic_id, article_id, score as rank from topic_matches) m join articles a on a.id = m.article_id
    where m.topic_id = ${parameters.add(topic.id)} and ${listedFor(ctx.actor, request.filter ?? {}, parameters)}
      and not exists (select from topic_judgments j where j.topic_id = m.topic_id and j.article_id = a.id)`;
  return readPage(ctx, rows, request, columns);
}

/** The articles judged one way, the latest stored first. */
export function listJudged<Column extends ArticleColumn>(
  ctx: Context,
  topic: Topic,
  request: PageRequest & { relevant: boolean },
  columns: readonly Column[],
): Promise<Page<ArticleWith<Column>>> {
  const rows: Rows = (parameters) => `
    (select *, 0 as rank from topic_judgments) m join articles a on a.id = m.article_id
    where m.topic_id = ${parameters.add(topic.id)} and m.is_relevant = ${parameters.add(request.relevant)}
      and ${visibleTo(ctx.actor, parameters)}`;
  return readPage(ctx, rows, request, columns);
}

async function readPage<Column extends ArticleColumn>(
  ctx: Context,
  rows: Rows,
  request: PageRequest,
  columns: readonly Column[],
): Promise<Page<ArticleWith<Column>>> {
  const size = pageSize(request);
  const parameters = new Parameters();
  const after = request.after ? readCursor(request.after, (rank) => /^\d{1,9}$/.test(rank), isId) : null;
  const start = after ? `(m.rank, a.id) < (${after.map((part) => parameters.add(part)).join()})` : 'true';
  const found = await ctx.db.query<ArticleWith<Column> & { rank: number }>(
    `select ${selectList(columns, ctx.actor, parameters)}, m.rank from ${rows(parameters)} and ${start}
     order by m.rank desc, a.id desc limit ${size + 1}`,
    parameters.values,
  );
  return toPage(
    found,
    size,
    ({ rank, id }) => [String(rank), id],
    () => countListed(ctx, rows),
  );
}

async function countListed(ctx: Context, rows: Rows): Promise<number> {
  const parameters = new Parameters();
  return countRows(ctx.db, `from ${rows(parameters)}`, parameters.values);
}
