import { LRUCache } from 'lru-cache/raw';
import type { Context } from '../../platform/index.js';
import { POSTING_BYTES } from '../../text/search/postings.js';
import { ENTRIES_PER_BLOCK } from './index-store.js';

export interface DocumentCounts {
  /** For each stem, at least 1. Counted over the whole index, so use them as weights and never show them. */
  documentFrequencies: Map<string, number>;
  documentCount: number;
}

/** The size of a term's postings in the blocks before `openBlock`, which stay as they are within a generation. */
interface ClosedBlocks {
  generation: string;
  openBlock: number;
  bytes: number;
}

interface Sizes {
  generation: string;
  openBlock: number;
  documentCount: number;
  /** For each term: the bytes in closed blocks, and all the others. */
  sizes: [number, number][] | null;
}

const MAX_KNOWN_TERMS = 100_000;

const createMemory = (): LRUCache<string, ClosedBlocks> => new LRUCache({ max: MAX_KNOWN_TERMS });

const READ_SIZES = `
  select s.generation, s.open_block as "openBlock", s.entry_count as "documentCount", (
    select json_agg(array[
      case when known.is_current then t.bytes else 0 end + packed.closed,
      packed.open + (select coalesce(sum(length(postings)), 0) from search_recent_postings where term = t.term)
    ] order by place)
    from unnest($1::text[], $2::uuid[], $3::int[], $4::bigint[]) with ordinality as t (term, generation, block, bytes, place),
      lateral (select t.generation = s.generation and t.block <= s.open_block as is_current) known,
      lateral (
        select coalesce(sum(length(postings)) filter (where block < s.open_block), 0) as closed,
          coalesce(sum(length(postings)) filter (where block >= s.open_block), 0) as open
        from search_postings where term = t.term and block >= case when known.is_current then t.block else 0 end
      ) packed) as sizes
  from (select *, packed_through / ${ENTRIES_PER_BLOCK} as open_block from search_state limit 1) s`;

/** Adds up the lists' sizes, which the database knows without reading them. */
export async function countDocuments(ctx: Context, terms: string[]): Promise<DocumentCounts> {
  const memory = ctx.shared(createMemory);
  const known = terms.map((term) => memory.get(term));
  const [row] = await ctx.db.query<Sizes>(READ_SIZES, [
    terms,
    ...(['generation', 'openBlock', 'bytes'] as const).map((part) => known.map((closed) => closed?.[part])),
  ]);
  const documentFrequencies = new Map<string, number>();
  for (const [place, term] of terms.entries()) {
    const [closed, others] = row?.sizes?.[place] ?? [0, 0];
    if (row) memory.set(term, { generation: row.generation, openBlock: row.openBlock, bytes: closed });
    documentFrequencies.set(term, Math.max((closed + others) / POSTING_BYTES, 1));
  }
  return { documentFrequencies, documentCount: Math.max(row?.documentCount ?? 0, 1) };
}
