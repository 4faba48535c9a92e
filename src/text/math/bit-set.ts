/** A set of small whole numbers, as a bit for each. */
export type BitSet = Int32Array;

/** The members of all the lists. Each is below `size`. */
export function bitSetOf(lists: ArrayLike<number>[], size: number): BitSet {
  const bits = new Int32Array(Math.ceil(size / 32));
  for (const list of lists) {
    for (let index = 0; index < list.length; index++) addMember(bits, list[index] ?? 0);
  }
  return bits;
}

export function addMember(bits: BitSet, member: number): void {
  bits[member >> 5] = (bits[member >> 5] ?? 0) | (1 << (member & 31));
}

export function hasMember(bits: BitSet, member: number): boolean {
  return ((bits[member >> 5] ?? 0) & (1 << (member & 31))) !== 0;
}

/** Ascending. */
export function membersOf(bits: BitSet): number[] {
  const members: number[] = [];
  bits.forEach((word, index) => {
    for (let rest = word; rest !== 0; rest &= rest - 1) {
      members.push(32 * index + 31 - Math.clz32(rest & -rest));
    }
  });
  return members;
}

/** Keeps in `bits` only what `others` has too, and returns it. */
export function intersect(bits: BitSet, others: BitSet): BitSet {
  for (let index = 0; index < bits.length; index++) (bits[index] as number) &= others[index] ?? 0;
  return bits;
}

export function unite(bits: BitSet, others: BitSet): BitSet {
  for (let index = 0; index < bits.length; index++) (bits[index] as number) |= others[index] ?? 0;
  return bits;
}

export function sizeOf(bits: BitSet): number {
  let size = 0;
  for (let index = 0; index < bits.length; index++) {
    const word = bits[index] ?? 0;
    const pairs = word - ((word >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    size += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return size;
}
