import type { Context, Queryable } from '../../platform/index.js';
import { filterPostings } from '../../text/search/postings.js';
import { lockIndex, packRecentPostings } from './index-store.js';

interface Position {
  term: string;
  block: number;
}

// A sweep reads the whole index, so it waits until enough has gone to pay for that.
const SMALLEST_LIVE_SHARE = 0.9;
const ROWS_PER_TRANSACTION = 2000;

/**
 * Removes the postings of deleted articles and of replaced versions. They never give a hit, as their
 * entries are gone, but they take room and make their words look more common than they are.
 */
export async function sweepSearchIndex(ctx: Context): Promise<void> {
  const isLive = await ctx.transaction(startSweep);
  if (!isLive) return;
  let position: Position | undefined = { term: '', block: 0 };
  while (position) {
    if (ctx.stopping.aborted) return;
    const after: Position = position;
    position = await ctx.transaction((tx) => sweepRows(tx, after, isLive));
  }
  await ctx.transaction(finishSweep);
}

async function startSweep(tx: Queryable): Promise<((entry: number) => boolean) | null> {
  const { entryCount, lastEntry } = await lockIndex(tx);
  const [live] = await tx.query<{ count: number }>('select count(*)::int as count from search_entries');
  if ((live?.count ?? 0) >= entryCount * SMALLEST_LIVE_SHARE) return null;
  await packRecentPostings(tx);
  const rows = await tx.query<{ entry: number }>('select entry from search_entries');
  const marks = new Uint8Array(lastEntry + 1);
  for (const { entry } of rows) marks[entry] = 1;
  return (entry) => entry > lastEntry || marks[entry] === 1;
}

/** Returns the last row that it looked at. */
async function sweepRows(
  tx: Queryable,
  after: Position,
  isLive: (entry: number) => boolean,
): Promise<Position | undefined> {
  await lockIndex(tx);
  const rows = await tx.query<Position & { postings: Buffer }>(
    `select term, block, postings from search_postings
     where (term, block) > ($1, $2) order by term, block limit ${ROWS_PER_TRANSACTION}`,
    [after.term, after.block],
  );
  const changed = rows.flatMap((row) => {
    const postings = filterPostings(row.postings, isLive);
    return postings.length < row.postings.length ? [{ ...row, postings }] : [];
  });
  await tx.query(
    `merge into search_postings p
     using unnest($1::text[], $2::int[], $3::bytea[]) as c (term, block, postings)
       on p.term = c.term and p.block = c.block
     when matched and c.postings = '' then delete
     when matched then update set postings = c.postings`,
    (['term', 'block', 'postings'] as const).map((column) => changed.map((row) => row[column])),
  );
  return rows.at(-1);
}

async function finishSweep(tx: Queryable): Promise<void> {
  await lockIndex(tx);
  await tx.query(
    `delete from search_words w
     where not exists (select from search_postings p where p.term = w.term)
       and not exists (select from search_recent_postings r where r.term = w.term)`,
  );
  await tx.query(
    `update search_state set generation = default,
       (entry_count, total_length) = (select count(*), coalesce(sum(length), 0) from search_entries)`,
  );
}
