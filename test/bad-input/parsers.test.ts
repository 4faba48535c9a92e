import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyDamage, damageTo } from '../../scripts/fuzz/damage.js';
import { TARGETS, tryInput } from '../../scripts/fuzz/targets.js';

const RUNS = 300;

test.each(TARGETS)('damaged $name are refused clearly or read into safe items', async (target) => {
  for (const sample of target.samples) expect(await tryInput(target, sample)).toBe(true);
  let read = 0;
  await fc.assert(
    fc.asyncProperty(damageTo(target.samples), async (damage) => {
      if (await tryInput(target, applyDamage(damage))) read++;
    }),
    { seed: 1, numRuns: RUNS },
  );
  expect(read).toBeGreaterThan(RUNS / 4);
});

test.each([
  { html: '<p><img src="https://example.org/a" onerror="a()"></p>' },
  { html: '<a href="javascript:a()">a</a>' },
  { html: '', title: 'a\0' },
  { html: '', publishedAt: new Date('+099999-01-01') },
])('the check notices %j', async (item) => {
  await expect(tryInput({ read: () => Promise.resolve([item]) }, '')).rejects.toThrow();
});
