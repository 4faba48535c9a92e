// Average-link clustering by the nearest-neighbour chain (Murtagh, 1983): time grows with the number of pairs.

export interface Merge {
  /** The items' numbers, ascending. */
  members: number[];
  /** The mean similarity between its two parts' items. */
  similarity: number;
  /** Two, or none for a single item. */
  parts: Merge[];
}

/** The whole tree; null for no items. */
export function agglomerate(count: number, similarityOf: (a: number, b: number) => number): Merge | null {
  const table = new Float64Array(count * count);
  const get = (a: number, b: number): number => table[a * count + b] ?? 0;
  const set = (a: number, b: number, value: number): void => {
    table[a * count + b] = table[b * count + a] = value;
  };
  const open = new Map<number, Merge>();
  for (let a = 0; a < count; a++) {
    open.set(a, { members: [a], similarity: 1, parts: [] });
    for (let b = 0; b < a; b++) set(a, b, similarityOf(a, b));
  }

  function merge(kept: number, dropped: number): void {
    const [first, second] = [open.get(kept) as Merge, open.get(dropped) as Merge];
    const members = [...first.members, ...second.members].sort((a, b) => a - b);
    open.delete(dropped);
    open.set(kept, { members, similarity: get(kept, dropped), parts: [first, second] });
    for (const other of open.keys()) {
      const sum = get(kept, other) * first.members.length + get(dropped, other) * second.members.length;
      set(kept, other, sum / members.length);
    }
  }

  // A merged cluster keeps the lower number, so 0 is always open.
  const chain: number[] = [];
  while (open.size > 1) {
    if (chain.length === 0) chain.push(0);
    const last = chain.at(-1) as number;
    const previous = chain.at(-2);
    // A tie goes to the previous link, and no link comes twice, so the chain cannot circle.
    const linked = new Set(chain);
    let nearest = previous;
    for (const other of open.keys()) {
      if (!linked.has(other) && (nearest === undefined || get(last, other) > get(last, nearest))) {
        nearest = other;
      }
    }
    if (previous !== undefined && nearest === previous) {
      chain.length -= 2;
      merge(Math.min(last, previous), Math.max(last, previous));
    } else chain.push(nearest as number);
  }
  return open.get(0) ?? null;
}
