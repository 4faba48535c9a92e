import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { readConfig } from '../../src/platform/config.js';
import { takeLease, withLease } from '../../src/platform/index.js';
import { startTestApp } from '../support/app.js';

async function startTwo() {
  const first = await startTestApp();
  const second = await openApp(readConfig(first.environment));
  onTestFinished(() => second.close());
  return { ctx: first.ctx, other: second.ctx };
}

test('a lease has one holder at a time, and those who wait all get their turn', async () => {
  const { ctx, other } = await startTwo();
  const atWork: number[] = [];
  let count = 0;
  async function work(): Promise<void> {
    atWork.push(++count);
    expect(await takeLease(ctx, 'x')).toBeNull();
    await sleep(10);
    count--;
  }
  await Promise.all([ctx, other, ctx, other].map((asker) => withLease(asker, 'x', work)));
  expect(atWork).toEqual([1, 1, 1, 1]);

  await expect(withLease(ctx, 'x', () => Promise.reject(new Error('Failed')))).rejects.toThrow('Failed');
  expect(await ctx.db.query("select from leases where name = 'x'")).toEqual([]);
});

test('a lease that is not renewed is taken over, whichever way the clock was wrong', async () => {
  const { ctx, other } = await startTwo();
  for (const shift of ['-1 minute', '1 year']) {
    const overtaken = await takeLease(ctx, shift);
    await ctx.db.query('update leases set renewed_at = now() + name::interval where name = $1', [shift]);
    expect(await takeLease(ctx, shift)).toBeNull();
    const next = await takeLease(other, shift);
    expect(next).not.toBeNull();
    await overtaken?.release();
    expect(await takeLease(ctx, shift)).toBeNull();
    await next?.release();
  }
});

test('leases are renewed together, so that more processes do not outdate the response cache more often', async () => {
  const { ctx, other } = await startTwo();
  const first = await takeLease(ctx, 'first');
  await sleep(2000);
  const second = await takeLease(other, 'second');
  const since = new Date();
  await vi.waitFor(async () => {
    const renewed = await ctx.db.query<{ at: Date }>(
      'select holder_time as at from leases where holder_time > $1',
      [since],
    );
    expect(renewed).toHaveLength(2);
    expect(Math.abs(renewed[0].at.getTime() - renewed[1].at.getTime())).toBeLessThan(500);
  }, 10_000);
  await Promise.all([first?.release(), second?.release()]);
});
