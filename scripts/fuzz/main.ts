// npm run fuzz -- [SECONDS per parser] [SEED]
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { applyDamage, damageTo, type Damage } from './damage.js';
import { TARGETS, tryInput, type Target } from './targets.js';

// No input is over 3 MB, so a second of CPU means that the work grows faster than the input.
const MAX_CPU_MS = 1000;

const seconds = Number(process.argv[2] ?? 30);
const seed = Number(process.argv[3] ?? Date.now() % 1_000_000);

async function tryInTime(target: Target, damage: Damage): Promise<void> {
  const before = process.cpuUsage();
  await tryInput(target, applyDamage(damage));
  const spentMs = process.cpuUsage(before).user / 1000;
  assert(spentMs < MAX_CPU_MS, `It took ${Math.round(spentMs)} ms of CPU.`);
}

for (const target of TARGETS) {
  const property = fc.asyncProperty(damageTo(target.samples), (damage) => tryInTime(target, damage));
  const outcome = await fc.check(property, {
    seed,
    numRuns: Infinity,
    interruptAfterTimeLimit: seconds * 1000,
  });
  console.log(
    `${target.name}: ${outcome.numRuns} inputs from seed ${seed}, ${outcome.failed ? 'FAILED' : 'no fault'}`,
  );
  if (outcome.failed) {
    console.log(JSON.stringify(outcome.counterexample), outcome.errorInstance);
    process.exitCode = 1;
  }
}
