import { LRUCache } from 'lru-cache';
import type { Context } from '../../platform/index.js';
import { extendPostings, NO_POSTINGS, POSTING_BYTES, type Postings } from '../../text/search/postings.js';
import { ENTRIES_PER_BLOCK, STATE_COLUMNS, type IndexState } from './index-store.js';

/** The index at one moment. */
export interface IndexView extends Pick<IndexState, 'lastEntry' | 'entryCount' | 'totalLength'> {
  postings: Map<string, Postings>;
}

interface KnownList {
  postings: Postings;
  generation: string;
  /** The list is complete up to this entry. */
  through: number;
}

const MAX_KNOWN_BYTES = 128 * 1024 * 1024;
const BYTES_PER_LIST = 500;

// Lists only grow, so a process keeps those it has read and asks the database for what has been added.
function createKnownLists(): LRUCache<string, KnownList> {
  return new LRUCache({
    maxSize: MAX_KNOWN_BYTES,
    sizeCalculation: ({ postings }) => BYTES_PER_LIST + postings.entries.length * POSTING_BYTES,
  });
}

// A row for each term. `through` falls back to 0 where the known list is of another generation.
const READ_ADDITIONS = `
  select ${STATE_COLUMNS}, t.term, known.through,
    case when known.through < s.last_entry then
      coalesce((select string_agg(p.postings, '') from search_postings p
        where known.through < s.packed_through
          and p.term = t.term and p.block >= known.through / ${ENTRIES_PER_BLOCK}), '')
      || coalesce((select string_agg(r.postings, '') from search_recent_postings r
        where r.term = t.term and r.last_entry > known.through), '')
    end as added
  from (select * from search_state limit 1) s
  -- In subqueries the arrays' sizes are hidden from the planner, so that it keeps one plan.
  left join unnest((select $1::text[]), (select $2::uuid[]), (select $3::int[])) as t (term, generation, through)
    on true
  cross join lateral (
    select case when t.generation = s.generation and t.through <= s.last_entry then t.through else 0 end as through
  ) known`;

/** The current postings of these terms, in one statement. */
export async function readPostings(ctx: Context, terms: string[]): Promise<IndexView> {
  const knownLists = ctx.shared(createKnownLists);
  // Taken before the statement, as another request may meanwhile put newer lists in their place.
  const known = new Map(terms.map((term) => [term, knownLists.get(term)]));
  const lists = [...known.values()];
  const rows = await ctx.db.prepared<
    IndexState & { term: string | null; through: number; added: Buffer | null }
  >(READ_ADDITIONS, [
    [...known.keys()],
    lists.map((list) => list?.generation),
    lists.map((list) => list?.through),
  ]);

  const postingsByTerm = new Map<string, Postings>();
  for (const { term, through, added, generation, lastEntry } of rows) {
    if (term === null) continue;
    let postings = (through > 0 ? known.get(term)?.postings : null) ?? NO_POSTINGS;
    if (added) {
      postings = extendPostings(postings, through, added);
      knownLists.set(term, { postings, generation, through: lastEntry });
    }
    postingsByTerm.set(term, postings);
  }
  const { lastEntry = 0, entryCount = 0, totalLength = 0 } = rows[0] ?? {};
  return { lastEntry, entryCount, totalLength, postings: postingsByTerm };
}
