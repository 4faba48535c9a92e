/** A weight or a count for each term, which is a stem or its hash. */
export type Weights<Term> = Map<Term, number>;

export function addWeight<Term>(weights: Weights<Term>, term: Term, amount: number): void {
  weights.set(term, (weights.get(term) ?? 0) + amount);
}

/** How often each term occurs in all the lists together. */
export function countTerms<Term>(lists: Iterable<Iterable<Term>>): Weights<Term> {
  const counts: Weights<Term> = new Map();
  for (const terms of lists) for (const term of terms) addWeight(counts, term, 1);
  return counts;
}

export function dot<Term>(one: Weights<Term>, other: Weights<Term>): number {
  const [fewer, more] = one.size <= other.size ? [one, other] : [other, one];
  let sum = 0;
  for (const [term, weight] of fewer) sum += weight * (more.get(term) ?? 0);
  return sum;
}

export function lengthOf<Term>(weights: Weights<Term>): number {
  let squares = 0;
  for (const weight of weights.values()) squares += weight * weight;
  return Math.sqrt(squares);
}

/** Each weight as `weigh` gives it, and the whole then scaled to length 1. */
export function toUnit<Term>(
  counts: Weights<Term>,
  weigh: (term: Term, count: number) => number,
): Weights<Term> {
  const weights: Weights<Term> = new Map();
  for (const [term, count] of counts) weights.set(term, weigh(term, count));
  const length = lengthOf(weights) || 1;
  for (const [term, weight] of weights) weights.set(term, weight / length);
  return weights;
}

/** The heaviest hashes, heaviest first. Of equals, the lower hash is first. */
export function heaviest(weights: Weights<number>, count: number): Weights<number> {
  return new Map([...weights].sort((one, other) => other[1] - one[1] || one[0] - other[0]).slice(0, count));
}

/** Heaviest first. Equals keep their order. */
export function byWeight<Term>(weights: Weights<Term>): [term: Term, weight: number][] {
  return [...weights].sort((one, other) => other[1] - one[1]);
}
