// Formal concepts by Close-by-One (Kuznetsov, 1993), with FCbO's memory of failed closures
// (Outrata and Vychodil, 2012). Extents and intents are bit sets.

export interface FormalContext {
  attributeCount: number;
  /** For each object, the numbers of its attributes. */
  objects: readonly (readonly number[])[];
}

export type Bits = Int32Array;

export interface Concept {
  /** The objects that have all of the intent. */
  extent: Bits;
  /** The attributes that all of the extent has. */
  intent: Bits;
  /** The number of objects in the extent. */
  support: number;
}

interface Branch extends Concept {
  firstAttribute: number;
  /** For each attribute, the closure that adding it gave higher up, if that belonged to another branch. */
  failures: (Bits | undefined)[];
}

/** Every concept with at least `minSupport` objects, once each and the most general first. */
export function* conceptsOf(context: FormalContext, minSupport = 0): Generator<Concept> {
  const { attributeCount, objects } = context;
  if (objects.length < minSupport) return;
  const columns = columnsOf(context);
  const everything = bitsOf(objects.keys(), objects.length);
  const shared = close(everything, bitsOf([], attributeCount), columns);
  const stack: Branch[] = [
    { extent: everything, intent: shared, support: objects.length, firstAttribute: 0, failures: [] },
  ];
  for (let branch = stack.pop(); branch; branch = stack.pop()) {
    yield branch;
    const failures = [...branch.failures];
    let extent = new Int32Array(everything.length);
    for (let attribute = branch.firstAttribute; attribute < attributeCount; attribute++) {
      if (has(branch.intent, attribute)) continue;
      const failure = failures[attribute];
      if (failure && addsBelow(failure, branch.intent, attribute)) continue;
      const support = intersect(extent, branch.extent, columns[attribute] as Bits);
      if (support < minSupport) continue;
      const intent = close(extent, branch.intent, columns);
      if (addsBelow(intent, branch.intent, attribute)) {
        failures[attribute] = intent;
        continue;
      }
      stack.push({ extent, intent, support, firstAttribute: attribute + 1, failures });
      extent = new Int32Array(everything.length);
    }
  }
}

/** The numbers in a bit set, ascending. */
export function membersOf(bits: Bits): number[] {
  const members: number[] = [];
  bits.forEach((word, index) => {
    for (let rest = word; rest !== 0; rest &= rest - 1) {
      members.push(32 * index + 31 - Math.clz32(rest & -rest));
    }
  });
  return members;
}

function columnsOf({ attributeCount, objects }: FormalContext): Bits[] {
  const columns = Array.from({ length: attributeCount }, () => bitsOf([], objects.length));
  objects.forEach((attributes, object) => {
    for (const attribute of attributes) add(columns[attribute] as Bits, object);
  });
  return columns;
}

function close(extent: Bits, known: Bits, columns: Bits[]): Bits {
  const intent = known.slice();
  const occupied: number[] = [];
  for (let index = 0; index < extent.length; index++) if (extent[index] !== 0) occupied.push(index);
  for (let attribute = 0; attribute < columns.length; attribute++) {
    if (!has(known, attribute) && isWithin(extent, columns[attribute] as Bits, occupied)) {
      add(intent, attribute);
    }
  }
  return intent;
}

function isWithin(part: Bits, whole: Bits, occupied: number[]): boolean {
  for (const index of occupied) if ((part[index] ?? 0) & ~(whole[index] ?? 0)) return false;
  return true;
}

/** Whether `wider` has an attribute below `limit` that `intent` lacks. */
function addsBelow(wider: Bits, intent: Bits, limit: number): boolean {
  const last = limit >>> 5;
  for (let index = 0; index <= last; index++) {
    const mask = index < last ? -1 : ~(-1 << (limit & 31));
    if ((wider[index] ?? 0) & ~(intent[index] ?? 0) & mask) return true;
  }
  return false;
}

/** Writes the intersection into `target`, and returns its size. */
function intersect(target: Bits, first: Bits, second: Bits): number {
  let size = 0;
  for (let index = 0; index < target.length; index++) {
    const word = (first[index] ?? 0) & (second[index] ?? 0);
    target[index] = word;
    if (word !== 0) size += countBits(word);
  }
  return size;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function bitsOf(members: Iterable<number>, size: number): Bits {
  const bits = new Int32Array(Math.ceil(size / 32));
  for (const member of members) add(bits, member);
  return bits;
}

function add(bits: Bits, member: number): void {
  bits[member >>> 5] = (bits[member >>> 5] ?? 0) | (1 << (member & 31));
}

function has(bits: Bits, member: number): boolean {
  return ((bits[member >>> 5] ?? 0) & (1 << (member & 31))) !== 0;
}
