import { chunk } from 'es-toolkit/array';
import { LRUCache } from 'lru-cache/raw';
import { paced, SMALL_TABLES_VERSION, type Context } from '../../platform/index.js';
import {
  extendPostings,
  NO_POSTINGS,
  POSTING_BYTES,
  postingsThrough,
  type Postings,
} from '../../text/search/postings.js';
import { ENTRIES_PER_BLOCK, INDEX_VERSION, STATE_COLUMNS, type IndexState } from '../../pipeline/index.js';

interface VersionedState extends Omit<IndexState, 'packedThrough'> {
  version: string;
  tablesVersion: number;
}

/** The index at one moment. */
export interface IndexView extends VersionedState {
  postings: Map<string, Postings>;
}

interface Memory {
  latest: VersionedState;
  /** Each list with the state in which it was complete. */
  lists: LRUCache<string, { postings: Postings; state: VersionedState }>;
}

const EMPTY_INDEX = {
  version: '',
  tablesVersion: 0,
  generation: '',
  lastEntry: 0,
  entryCount: 0,
  totalLength: 0,
};
const MAX_KNOWN_BYTES = 128 * 1024 * 1024;
const BYTES_PER_LIST = 700;
const TERMS_PER_STEP = 100;

// Lists only grow, so a process keeps those it has read and asks the database for what has been added.
function createMemory(): Memory {
  return {
    latest: EMPTY_INDEX,
    lists: new LRUCache({
      maxSize: MAX_KNOWN_BYTES,
      sizeCalculation: ({ postings }) => BYTES_PER_LIST + postings.entries.length * POSTING_BYTES,
    }),
  };
}

// A row for each term. `through` falls back to 0 where the known list is of another generation.
const READ_ADDITIONS = `
  select ${STATE_COLUMNS}, ${INDEX_VERSION} as version, ${SMALL_TABLES_VERSION} as "tablesVersion",
    t.term, known.through,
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

/** The version of the small tables, and so of the thesaurus, at the last look. */
export function knownTablesVersion(ctx: Context): number {
  return ctx.shared(createMemory).latest.tablesVersion;
}

/** A few terms' postings, if all are in memory as of the last look. The caller must check the version. */
export function recallPostings(ctx: Context, terms: string[]): IndexView | null {
  const { latest, lists } = ctx.shared(createMemory);
  if (terms.length > TERMS_PER_STEP) return null;
  const postings = new Map<string, Postings>();
  for (const term of terms) {
    const list = lists.get(term);
    if (list?.state.version !== latest.version) return null;
    postings.set(term, list.postings);
  }
  return { ...latest, postings };
}

/** The current postings of these terms. A search of ordinary size takes one statement. */
export async function readPostings(ctx: Context, terms: string[]): Promise<IndexView> {
  if (terms.length <= TERMS_PER_STEP) return readStep(ctx, terms);
  const { lists } = ctx.shared(createMemory);
  const index = await readStep(ctx, []);
  const outdated = new Set<string>();
  for await (const step of paced(chunk(terms, TERMS_PER_STEP))) {
    for (const term of step) {
      const list = lists.get(term);
      if (list?.state.version === index.version) index.postings.set(term, list.postings);
      else outdated.add(term);
    }
  }
  for (const step of chunk([...outdated], TERMS_PER_STEP)) {
    const { lastEntry, postings } = await readStep(ctx, step);
    for (const [term, list] of postings) {
      index.postings.set(term, lastEntry > index.lastEntry ? postingsThrough(list, index.lastEntry) : list);
    }
  }
  return index;
}

async function readStep(ctx: Context, terms: string[]): Promise<IndexView> {
  const memory = ctx.shared(createMemory);
  // Taken before the statement, as another request may meanwhile put newer lists in their place.
  const known = new Map(terms.map((term) => [term, memory.lists.get(term)]));
  const states = [...known.values()].map((list) => list?.state);
  const rows = await ctx.db.prepared<
    VersionedState & { term: string | null; through: number; added: Buffer | null }
  >(READ_ADDITIONS, [
    [...known.keys()],
    states.map((state) => state?.generation),
    states.map((state) => state?.lastEntry),
  ]);

  const { version, tablesVersion, generation, lastEntry, entryCount, totalLength } = rows[0] ?? EMPTY_INDEX;
  const state = { version, tablesVersion, generation, lastEntry, entryCount, totalLength };
  memory.latest = state;
  const postingsByTerm = new Map<string, Postings>();
  for (const { term, through, added } of rows) {
    if (term === null) continue;
    let postings = (through > 0 ? known.get(term)?.postings : null) ?? NO_POSTINGS;
    if (added) postings = extendPostings(postings, through, added);
    memory.lists.set(term, { postings, state });
    postingsByTerm.set(term, postings);
  }
  return { ...state, postings: postingsByTerm };
}
