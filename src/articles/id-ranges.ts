import type { Context } from '../platform/index.js';

/** Writes the SQL condition that a column of article ids lies in the range. */
export type IdRange = (column: string) => string;

const ARTICLES_PER_MARK = 250;
const MARKS_PER_STATEMENT = 20;

/** Every 250th id. They cut the articles into ranges whatever has come or gone since, so they never go stale. */
const createMemory = (): { marks: string[] } => ({ marks: [] });

/** Ranges of about `size` articles (a multiple of 250) that cover them all, for reading every article in steps. */
export async function idRanges(ctx: Context, size: number): Promise<IdRange[]> {
  const marks = await readMarks(ctx);
  const ends = marks.filter((_, place) => ((place + 1) * ARTICLES_PER_MARK) % size === 0);
  return ['0', ...ends].map((start, place) => {
    const end = ends[place];
    return (column) => `${column} > ${start}${end ? ` and ${column} <= ${end}` : ''}`;
  });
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
