import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InProcessHostGate, type HostGate } from '../../../src/index.js';
import { serve } from '../../support/loopback.js';
import { startProxy } from '../../support/proxy.js';
import { failureOf, proxied, resolveToLoopback, straight } from './support.js';

test('a gate admits everyone in order, two at a time per host, each after its gap', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const visit = fc.record({ host: fc.constantFrom('a', 'b'), gapMs: fc.nat(50), stayMs: fc.nat(100) });
  const property = fc.asyncProperty(fc.array(visit, { maxLength: 20 }), async (visits) => {
    const gate = new InProcessHostGate();
    const hosts = {
      a: { running: 0, startedAt: -Infinity, index: -1 },
      b: { running: 0, startedAt: -Infinity, index: -1 },
    };
    const done = visits.map(async ({ host, gapMs, stayMs }, index) => {
      const leave = await gate.enter(host, gapMs, new AbortController().signal);
      const state = hosts[host];
      const fair =
        ++state.running <= 2 && performance.now() - state.startedAt >= gapMs && index > state.index;
      Object.assign(state, { startedAt: performance.now(), index });
      await new Promise((resolve) => setTimeout(resolve, stayMs));
      state.running -= 1;
      leave();
      return fair;
    });
    await vi.runAllTimersAsync();
    return (await Promise.all(done)).every(Boolean);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("the default gap spares the operator's own hosts, and a stated interval spares none", async () => {
  resolveToLoopback('inside.test');
  const gaps: number[] = [];
  const hostGate: HostGate = {
    async enter(_, gapMs) {
      gaps.push(gapMs);
      return () => {};
    },
  };
  const { port } = new URL(await serve((_, response) => response.end()));
  const connection = proxied(await startProxy(), { hostGate });
  const ask = (host: string, minIntervalMs?: number) =>
    connection.connect(`http://${host}:${port}`, { minIntervalMs });
  await ask('127.0.0.1');
  await ask('127.0.0.1', 100);
  await ask('outside.test');
  await ask('outside.test', 3000);
  expect(gaps).toEqual([0, 100, 500, 3000]);
  await ask('inside.test');
  await ask('inside.test');
  expect(gaps.at(-1)).toBe(0);
});

test('waiting at the gate does not count toward the timeout', async () => {
  const site = await serve((_, response) => response.end());
  const connection = straight({ timeoutMs: 1000 });
  await connection.connect(site);
  expect((await connection.connect(site, { minIntervalMs: 1200 })).status).toBe(200);
});

test('an abort ends the wait at a shared gate and lets the next request through', async () => {
  const handler = vi.fn((_, response) => response.end());
  const site = await serve(handler);
  const hostGate = new InProcessHostGate();
  await straight({ hostGate }).connect(site);
  const waiting = straight({ hostGate }).connect(site, {
    minIntervalMs: 3_600_000,
    signal: AbortSignal.timeout(20),
  });
  const next = straight({ hostGate }).connect(site);
  expect(await failureOf(waiting)).toMatch(/^TIMED_OUT/);
  await next;
  expect(handler).toHaveBeenCalledTimes(2);
});

test("one route's 503s and failures do not stop the host's other feeds", async () => {
  const site = await serve((request, response) => {
    if (request.url === '/broken') request.socket.destroy();
    else response.writeHead(request.url === '/down' ? 503 : 200, { 'retry-after': '3600' }).end();
  });
  const connection = straight();
  await Promise.allSettled(
    ['/down', '/broken', '/down', '/broken'].map((path) => connection.connect(site + path)),
  );
  expect((await connection.connect(`${site}/feed`)).status).toBe(200);
});
