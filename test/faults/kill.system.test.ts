import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectNothingLostOrDoubled } from './audit.js';
import { Failure, openDesk } from './desk.js';
import { DATABASES, killHost } from './machine.js';

const KILLS = Number(process.env.FAULT_KILLS ?? 50);
const SEED = Number(process.env.FAULT_SEED ?? 1);
const KINDS = ['gathering', 'upload', 'import', 'distribution', 'delivery'] as const;

const moment = fc.record({ delayMs: fc.nat(200), withHost: fc.boolean() });
const moments = fc.sample(fc.noBias(moment), { seed: SEED, numRuns: KILLS });

test.each(DATABASES)(
  `${KILLS} kills lose nothing and double nothing on %s`,
  { timeout: 1_800_000 },
  async (_, newDatabase) => {
    const desk = await openDesk(await newDatabase());
    for (const [round, { delayMs, withHost }] of moments.entries()) {
      let working;
      await new Promise<void>((underWay, reject) => {
        working = desk.work[KINDS[round % KINDS.length]](underWay).catch((error) => {
          reject(error);
          if (!(error instanceof Failure)) throw error;
        });
      });
      await sleep(delayMs);
      if (withHost && !desk.environment.DATABASE_URL) expect(killHost(desk.environment)).toBe(true);
      // No status means that it lived until the signal.
      expect((await desk.server().stop('SIGKILL')).status).toBeNull();
      await working;
      await desk.restart();
    }
    await expectNothingLostOrDoubled(desk);
  },
);
