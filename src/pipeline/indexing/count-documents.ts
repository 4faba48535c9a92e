import { chunk } from 'es-toolkit/array';
import { LRUCache } from 'lru-cache/raw';
import { paced, type Context } from '../../platform/index.js';
import { POSTING_BYTES } from '../../text/search/postings.js';
import { ENTRIES_PER_BLOCK } from './index-store.js';

export interface DocumentCounts {
  /** For each stem, at least 1. Counted over the whole index, so use them as weights and never show them. */
  documentFrequencies: Map<string, number>;
  documentCount: number;
}

interface KnownSize {
  generation: string;
  openBlock: number;
  /** Of the term's postings in the blocks before `openBlock`, which stay as they are within a generation. */
  bytes: number;
  /** The entries that had the term when the index ended at `lastEntry`. */
  count: number;
  lastEntry: number;
}

interface Sizes {
  generation: string;
  openBlock: number;
  lastEntry: number;
  documentCount: number;
  /** For each term: the bytes in closed blocks, and all the others. */
  sizes: [number, number][] | null;
}

const MAX_KNOWN_TERMS = 100_000;
const TERMS_PER_STEP = 200;

const createMemory = (): LRUCache<string, KnownSize> => new LRUCache({ max: MAX_KNOWN_TERMS });

const READ_SIZES = `
  select s.generation, s.open_block as "openBlock", s.last_entry as "lastEntry", s.entry_count as "documentCount", (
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
  const documentFrequencies = new Map<string, number>();
  const isFew = terms.length <= TERMS_PER_STEP;
  const state = await readSizes(ctx, isFew ? terms : [], documentFrequencies);
  const outdated: string[] = [];
  for await (const step of paced(chunk(isFew ? [] : terms, TERMS_PER_STEP))) {
    for (const term of step) {
      const known = memory.get(term);
      const isCurrent =
        known && known.generation === state?.generation && known.lastEntry === state.lastEntry;
      if (isCurrent) documentFrequencies.set(term, known.count);
      else outdated.push(term);
    }
  }
  for (const step of chunk(outdated, TERMS_PER_STEP)) await readSizes(ctx, step, documentFrequencies);
  return { documentFrequencies, documentCount: Math.max(state?.documentCount ?? 0, 1) };
}

/** Adds the terms to `counts`. */
async function readSizes(
  ctx: Context,
  terms: string[],
  counts: Map<string, number>,
): Promise<Sizes | undefined> {
  const memory = ctx.shared(createMemory);
  const known = terms.map((term) => memory.get(term));
  const [row] = await ctx.db.query<Sizes>(READ_SIZES, [
    terms,
    ...(['generation', 'openBlock', 'bytes'] as const).map((part) => known.map((size) => size?.[part])),
  ]);
  for (const [place, term] of terms.entries()) {
    const [bytes, others] = row?.sizes?.[place] ?? [0, 0];
    const count = Math.max((bytes + others) / POSTING_BYTES, 1);
    counts.set(term, count);
    if (!row) continue;
    const { generation, openBlock, lastEntry } = row;
    memory.set(term, { generation, openBlock, bytes, count, lastEntry });
  }
  return row;
}
