import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createContext } from '../../src/platform/create-context.js';
import { defineEvent } from '../../src/platform/index.js';
import { on } from '../../src/platform/queue/jobs.js';

test('on an assembly line each job keeps the order of the batches, and does not wait for later jobs', async () => {
  const batchStored = defineEvent<number>('batch stored');
  const done = [];
  let openIndex;
  const indexOpened = new Promise((resolve) => (openIndex = resolve));
  const jobs = [
    on(batchStored, 'analyse', async (_, batch) => {
      // Side by side, the second batch would overtake the first.
      if (batch === 1) await nextTurn();
      done.push(`analysed ${batch}`);
      if (batch === 2) openIndex();
    }),
    on(batchStored, 'index', async (_, batch) => {
      await indexOpened;
      done.push(`indexed ${batch}`);
    }),
  ];
  const runJobs = createContext({ config: {}, db: {}, services: {}, jobs, reactions: [] }).assemblyLine(
    batchStored,
  );

  await Promise.all([runJobs(1), runJobs(2)]);

  expect(done).toEqual(['analysed 1', 'analysed 2', 'indexed 1', 'indexed 2']);
});
