import { Parameters, type Actor, type Context } from '../platform/index.js';
import { laterTables } from './later-tables.js';
import { isByEntity, listedFor, type ArticleFilter, type IdRange } from './visibility.js';

export type { IdRange };

/** So many articles can be looked up by id in one step. */
const FEW_ARTICLES = 500;
/** Leaving out what the caller may not see would mean reading it. The statements that use a range do that. */
const SEES_ALL: Actor = { role: 'ADMIN', userId: null };
const ARTICLES_PER_MARK = 250;
const MARKS_PER_STATEMENT = 20;

/** Every 250th id. They cut the articles into ranges whatever has come or gone since, so they never go stale. */
const createMemory = (): { marks: string[] } => ({ marks: [] });

/** Ranges of about `size` articles (a multiple of 250), for reading in steps all those that may match the filter. */
export async function idRanges(ctx: Context, size: number, filter: ArticleFilter = {}): Promise<IdRange[]> {
  const narrow = await narrowRange(ctx, filter);
  if (narrow) return [narrow];
  const marks = await readMarks(ctx);
  const ends = marks.filter((_, place) => ((place + 1) * ARTICLES_PER_MARK) % size === 0);
  return ['0', ...ends].map((start, place) => {
    const end = ends[place];
    return (column) => `${column} > ${start}${end ? ` and ${column} <= ${end}` : ''}`;
  });
}

/** A range of a few articles that holds all of the filter's, if an index can tell that there is one. */
export async function narrowRange(ctx: Context, filter: ArticleFilter): Promise<IdRange | null> {
  const parameters = new Parameters();
  const candidates = selectByIndex(filter, parameters);
  if (!candidates) return null;
  const [row] = await ctx.db.query<{ ids: number[] | null }>(
    `select json_agg(id) as ids from (${candidates} limit ${FEW_ARTICLES}) candidates`,
    parameters.values,
  );
  const ids = row?.ids ?? [];
  return ids.length < FEW_ARTICLES ? (column) => `${column} = any('{${ids.join()}}'::bigint[])` : null;
}

function selectByIndex(filter: ArticleFilter, parameters: Parameters): string | null {
  const { sourceId, categoryId, storyId, authorId, from, to } = filter;
  // `offset 0` hides the limit, for which the planner would read a whole table in the hope of early matches.
  if (isByEntity(filter)) {
    const { table, condition } = laterTables.mentions(filter, parameters);
    return `select id from (select article_id as id from ${table} where ${condition} offset 0) n`;
  }
  const indexed = { sourceId, categoryId, storyId, authorId, from, to };
  if (Object.values(indexed).every((value) => value == null)) return null;
  const condition = listedFor(SEES_ALL, { ...indexed, includeDuplicates: true }, parameters);
  return `select id from (select a.id from articles a where ${condition} offset 0) a`;
}

async function readMarks(ctx: Context): Promise<string[]> {
  const memory = ctx.shared(createMemory);
  let { marks } = memory;
  for (;;) {
    const rows = await ctx.db.query<{ id: string }>(
      `select id from (
         select id, row_number() over (order by id) as place
         from (select id from articles where id > $1 order by id limit ${ARTICLES_PER_MARK * MARKS_PER_STATEMENT}) a
       ) numbered where place % ${ARTICLES_PER_MARK} = 0 order by id`,
      [marks.at(-1) ?? 0],
    );
    marks = marks.concat(rows.map(({ id }) => id));
    if (rows.length < MARKS_PER_STATEMENT) return (memory.marks = marks);
  }
}
