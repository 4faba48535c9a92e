import { AUTHORS, DAYS, simulate, sum, type Outcome, type Policy, type Scenario } from './newsroom.js';
import { idleFirst, ratingFirst, roundRobin } from './policies.js';

const SEEDS = Array.from({ length: 20 }, (_, position) => position + 1);
/** Student's t for a 95% interval from 20 samples. */
const T_95 = 2.093;

const SCENARIOS: Scenario[] = [
  { name: 'Quiet', digestsPerDay: 2, spread: 1, isSpeedLinked: false },
  { name: 'Busy', digestsPerDay: 5, spread: 1, isSpeedLinked: false },
  { name: 'Busy, better writers are faster', digestsPerDay: 5, spread: 1, isSpeedLinked: true },
  { name: 'Overloaded', digestsPerDay: 8, spread: 1, isSpeedLinked: false },
  { name: 'Quiet, authors all alike', digestsPerDay: 2, spread: 0, isSpeedLinked: false },
];

export function evaluateSimulation(): void {
  console.log(
    `Simulation, not a measurement of real readers: ${AUTHORS} invented authors, ${DAYS} days, ${SEEDS.length} seeds.`,
  );
  console.log(
    'Changes are against round robin, with 95% intervals. docs/measurements.md lists the assumptions.',
  );
  for (const scenario of SCENARIOS) {
    const run = (policy: () => Policy): Outcome[] => SEEDS.map((seed) => simulate(scenario, policy(), seed));
    const baseline = run(roundRobin);
    console.log(`\n${scenario.name} (${scenario.digestsPerDay} digests a day)`);
    console.table({
      'round robin': describe(baseline),
      'rating first': describe(
        run(() => ratingFirst),
        baseline,
      ),
      'the same, ratings hidden': describe(
        run(() => idleFirst),
        baseline,
      ),
    });
  }
}

function describe(outcomes: Outcome[], baseline?: Outcome[]): Record<string, string> {
  function figure(name: 'articles' | 'views'): string {
    const total = mean(outcomes.map((outcome) => outcome[name])).toFixed(0);
    if (!baseline) return total;
    const changes = outcomes.map(
      (outcome, run) => 100 * (outcome[name] / (baseline[run]?.[name] ?? NaN) - 1),
    );
    const change = mean(changes);
    const variance = sum(changes.map((one) => (one - change) ** 2)) / (changes.length - 1);
    const margin = T_95 * Math.sqrt(variance / changes.length);
    return `${total} (${change < 0 ? '' : '+'}${change.toFixed(1)}% ± ${margin.toFixed(1)})`;
  }
  return {
    articles: figure('articles'),
    audience: figure('views'),
    'workload Gini': mean(outcomes.map((outcome) => outcome.inequality)).toFixed(2),
  };
}

function mean(values: number[]): number {
  return sum(values) / values.length;
}
