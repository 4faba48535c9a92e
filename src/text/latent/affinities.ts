// Lexical affinities (Maarek, Berry and Kaiser, 1991): two words near each other say more than either alone.
import { mean, sum } from 'es-toolkit/math';
import { addWeight, byWeight } from '../math/weights.js';

/** Pairs of stems, each with its share of the text's resolving power. */
export type Affinities = Map<string, number>;

const WINDOW = 5;
const MAX_AFFINITIES = 30;

/**
 * The pairs whose resolving power, frequency times information, is a standard deviation above the mean.
 * `informationOf` is minus the logarithm of a stem's probability.
 */
export function affinitiesOf(stems: string[], informationOf: (stem: string) => number): Affinities {
  const powers = new Map<string, number>();
  visitPairs(stems, (pair, a, b) => addWeight(powers, pair, informationOf(a) + informationOf(b)));
  const values = [...powers.values()];
  const usual = mean(values);
  const deviation = Math.sqrt(mean(values.map((power) => (power - usual) ** 2)));
  const strong = new Map([...powers].filter(([, power]) => power > 0 && power >= usual + deviation));
  const kept = byWeight(strong).slice(0, MAX_AFFINITIES);
  const total = sum(kept.map(([, power]) => power));
  return new Map(kept.map(([pair, power]) => [pair, power / total]));
}

/** From 0 to 1: how much of the affinities' power this other text has too. */
export function sharedAffinity(affinities: Affinities, stems: string[]): number {
  const wanted = new Set([...affinities.keys()].flatMap((pair) => pair.split(' ')));
  const shared = new Map<string, number>();
  const blanked = stems.map((stem) => (wanted.has(stem) ? stem : ''));
  visitPairs(blanked, (pair) => shared.set(pair, affinities.get(pair) ?? 0));
  return sum([...shared.values()]);
}

function visitPairs(stems: string[], visit: (pair: string, a: string, b: string) => unknown): void {
  stems.forEach((a, place) => {
    if (!a) return;
    for (const b of stems.slice(place + 1, place + 1 + WINDOW)) {
      if (b && a !== b) visit(a < b ? `${a} ${b}` : `${b} ${a}`, a, b);
    }
  });
}
