// Formal concepts by Close-by-One (Kuznetsov, 1993), with FCbO's memory of failed closures
// (Outrata and Vychodil, 2012).
import { addMember, bitSetOf, hasMember, intersect, sizeOf, type BitSet } from '../math/bit-set.js';

export interface FormalContext {
  attributeCount: number;
  /** For each object, the numbers of its attributes. */
  objects: readonly (readonly number[])[];
}

export interface Concept {
  /** The objects that have all of the intent. */
  extent: BitSet;
  /** The attributes that all of the extent has. */
  intent: BitSet;
  /** The number of objects in the extent. */
  support: number;
}

interface Branch extends Concept {
  firstAttribute: number;
  /** For each attribute, the closure that adding it gave higher up, if that belonged to another branch. */
  failures: (BitSet | undefined)[];
}

/** Every concept with at least `minSupport` objects, once each and the most general first. */
export function* conceptsOf({ attributeCount, objects }: FormalContext, minSupport = 0): Generator<Concept> {
  if (objects.length < minSupport) return;
  const columns = Array.from({ length: attributeCount }, () => bitSetOf([], objects.length));
  objects.forEach((attributes, object) => {
    for (const attribute of attributes) addMember(columns[attribute] as BitSet, object);
  });
  const everything = bitSetOf([[...objects.keys()]], objects.length);
  const shared = close(everything, bitSetOf([], attributeCount), columns);
  const stack: Branch[] = [
    { extent: everything, intent: shared, support: objects.length, firstAttribute: 0, failures: [] },
  ];
  const extent = everything.slice();
  for (let branch = stack.pop(); branch; branch = stack.pop()) {
    yield branch;
    const failures = [...branch.failures];
    for (let attribute = branch.firstAttribute; attribute < attributeCount; attribute++) {
      if (hasMember(branch.intent, attribute)) continue;
      const failure = failures[attribute];
      if (failure && addsBelow(failure, branch.intent, attribute)) continue;
      extent.set(branch.extent);
      const support = sizeOf(intersect(extent, columns[attribute] as BitSet));
      if (support < minSupport) continue;
      const intent = close(extent, branch.intent, columns);
      if (addsBelow(intent, branch.intent, attribute)) failures[attribute] = intent;
      else stack.push({ extent: extent.slice(), intent, support, firstAttribute: attribute + 1, failures });
    }
  }
}

function close(extent: BitSet, known: BitSet, columns: BitSet[]): BitSet {
  const intent = known.slice();
  const occupied: number[] = [];
  for (let index = 0; index < extent.length; index++) if (extent[index] !== 0) occupied.push(index);
  columns.forEach((column, attribute) => {
    if (!hasMember(known, attribute) && isWithin(extent, column, occupied)) addMember(intent, attribute);
  });
  return intent;
}

function isWithin(part: BitSet, whole: BitSet, occupied: number[]): boolean {
  for (const index of occupied) if ((part[index] ?? 0) & ~(whole[index] ?? 0)) return false;
  return true;
}

/** Whether `wider` has an attribute below `limit` that `intent` lacks. */
function addsBelow(wider: BitSet, intent: BitSet, limit: number): boolean {
  const last = limit >>> 5;
  for (let index = 0; index <= last; index++) {
    const mask = index < last ? -1 : ~(-1 << (limit & 31));
    if ((wider[index] ?? 0) & ~(intent[index] ?? 0) & mask) return true;
  }
  return false;
}
