import { expect, test } from 'vitest';
import { gini, simulate } from '../../scripts/eval/simulation/newsroom.js';
import { ratingFirst, roundRobin } from '../../scripts/eval/simulation/policies.js';

const QUIET = { name: 'Quiet', digestsPerDay: 2, spread: 1, isSpeedLinked: false };

test('a simulation depends on its seed alone', () => {
  expect(simulate(QUIET, ratingFirst, 1)).toEqual(simulate(QUIET, ratingFirst, 1));
  expect(simulate(QUIET, ratingFirst, 1)).not.toEqual(simulate(QUIET, ratingFirst, 2));
});

test('round robin shares evenly, and ratings win no audience among authors who are all alike', () => {
  expect([gini([3, 3, 3, 3]), gini([0, 0, 0, 8])]).toEqual([0, 0.75]);
  const alike = { ...QUIET, spread: 0 };
  const baseline = simulate(alike, roundRobin(), 1);
  expect(baseline.inequality).toBeLessThan(0.1);
  expect(simulate(alike, ratingFirst, 1).views / baseline.views).toBeCloseTo(1, 1);
});
