import { lockedFor } from '../../articles/index.js';
import { SMALL_TABLES_VERSION, type Actor, type Parameters, type Queryable } from '../../platform/index.js';

export interface IndexState {
  /** Changes when postings have been removed. Within a generation, lists only grow. */
  generation: string;
  lastEntry: number;
  packedThrough: number;
  entryCount: number;
  totalLength: number;
}

/** The select list on `search_state s`. */
export const STATE_COLUMNS = `s.generation, s.last_entry as "lastEntry", s.packed_through as "packedThrough",
  s.entry_count as "entryCount", s.total_length::float8 as "totalLength"`;

/** Differs after any change to the postings or the thesaurus. */
export const INDEX_VERSION = `(select generation::text || last_entry || ' ' || ${SMALL_TABLES_VERSION} from search_state)`;

/** Bounds what one packing rewrites, and what a reader fetches to catch up. */
export const ENTRIES_PER_BLOCK = 4096;

/** Joins each of `articles a` to the one of its `search_entries e` that holds what the actor may read of it. */
export function entriesFor(actor: Actor, parameters: Parameters): string {
  return `search_entries e join articles a on a.id = e.article_id and e.is_teaser = ${lockedFor(actor, parameters)}`;
}

/** Writers take turns, so entry numbers become visible in order. Readers never wait. */
export async function lockIndex(tx: Queryable): Promise<IndexState> {
  const [state] = await tx.prepared<IndexState>(
    `insert into search_state as s default values
     on conflict (is_only) do update set is_only = true returning ${STATE_COLUMNS}`,
  );
  if (!state) throw new Error('The search index has no state.');
  return state;
}

/** Moves the recent postings to the end of each term's newest block. The index must be locked. */
export async function packRecentPostings(tx: Queryable): Promise<void> {
  await tx.query(
    `with recent as (delete from search_recent_postings returning *),
       state as (update search_state set packed_through = last_entry returning last_entry)
     insert into search_postings as p (term, block, postings)
     select term, (select last_entry / ${ENTRIES_PER_BLOCK} from state), string_agg(postings, '' order by last_entry)
     from recent group by term
     on conflict (term, block) do update set postings = p.postings || excluded.postings`,
  );
}
