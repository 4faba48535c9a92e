import { getHeapStatistics } from 'node:v8';
import { LRUCache } from 'lru-cache/raw';
import { lookUpList, paced, readTexts, type Context, type Parameters } from '../../platform/index.js';
import type { PhraseTest } from '../../text/search/phrase-test.js';

/** Unlike postings, stems are on the heap, which may be small. */
const MAX_KNOWN_BYTES = Math.min(96 * 1024 * 1024, Math.floor(getHeapStatistics().heap_size_limit / 8));

// An entry's stems never change.
function createMemory(): LRUCache<number, string> {
  return new LRUCache({ maxSize: MAX_KNOWN_BYTES, sizeCalculation: (stems) => 100 + 2 * stems.length });
}

function selectStems(entries: number[], parameters: Parameters): string {
  return `select entry as key, octet_length(stems) as bytes, stems as text from search_entries
    where entry = any(${lookUpList(entries, 'int', parameters)})`;
}

/** By entry, what `read` makes of its stems. Entries that are gone may be left out. Checks no permission. */
export async function mapStems<Value>(
  ctx: Context,
  entries: readonly number[],
  read: (entry: number, stems: string) => Value,
): Promise<Map<number, Value>> {
  const memory = ctx.shared(createMemory);
  const values = new Map<number, Value>();
  const missing: number[] = [];
  for await (const entry of paced(entries)) {
    const stems = memory.get(entry);
    if (stems === undefined) missing.push(entry);
    else values.set(entry, read(entry, stems));
  }
  for await (const { key: entry, text: stems } of readTexts(ctx.db, missing, selectStems)) {
    memory.set(entry, stems);
    values.set(entry, read(entry, stems));
  }
  return values;
}

/** Those that pass the test, in their order. */
export async function withPhrases<Item extends { entry: number }>(
  ctx: Context,
  items: Item[],
  test: PhraseTest | null,
): Promise<Item[]> {
  if (!test) return items;
  const passes = await mapStems(
    ctx,
    items.map(({ entry }) => entry),
    test,
  );
  return items.filter(({ entry }) => passes.get(entry));
}
