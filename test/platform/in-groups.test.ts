import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { inGroups } from '../../src/platform/queue/in-groups.js';

test('work that comes during a run is merged, and a bad payload fails alone', async () => {
  const runs = [];
  let endFirstRun;
  const firstRunEnded = new Promise((resolve) => (endFirstRun = resolve));
  const run = inGroups<string[]>(
    async (items) => {
      runs.push(items.join());
      await firstRunEnded;
      if (items.includes('bad')) throw new Error('bad');
    },
    (groups) => groups.flat(),
  );

  const first = run(['first']);
  await nextTurn();
  const outcomes = Promise.allSettled([first, run(['good']), run(['bad'])]);
  await nextTurn();
  expect(runs).toEqual(['first']);
  endFirstRun();

  expect((await outcomes).map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected']);
  await run(['later']);
  expect(runs).toEqual(['first', 'good,bad', 'good', 'bad', 'later']);
});
