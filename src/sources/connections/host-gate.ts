import { delay } from 'es-toolkit/promise';
import { LRUCache } from 'lru-cache/raw';
import pLimit, { type LimitFunction } from 'p-limit';

/** Decides when a request to a host may start. Connections that share a gate share its limits. */
export interface HostGate {
  /**
   * Waits until the host has a free place and `gapMs` have passed since its last request started.
   * Resolves with the function that frees the place; rejects when `signal` aborts.
   */
  enter(host: string, gapMs: number, signal: AbortSignal): Promise<() => void>;
}

interface Host {
  places: LimitFunction;
  /** Those with a place wait for their gap one after another. */
  door: LimitFunction;
  lastStart: number;
}

export const REQUESTS_AT_ONCE = 2;
const REMEMBERED_HOSTS = 10_000;

/** First come, first served, within one process. */
export class InProcessHostGate implements HostGate {
  private readonly hosts = new LRUCache<string, Host>({
    max: REMEMBERED_HOSTS,
    memoMethod: () => ({ places: pLimit(REQUESTS_AT_ONCE), door: pLimit(1), lastStart: -Infinity }),
  });

  enter(name: string, gapMs: number, signal: AbortSignal): Promise<() => void> {
    const host = this.hosts.memo(name);
    return new Promise((admit, refuse) => {
      signal.throwIfAborted();
      const giveUp = (): void => refuse(signal.reason);
      signal.addEventListener('abort', giveUp);
      async function holdPlace(): Promise<void> {
        await host.door(waitForGap, host, gapMs, signal);
        signal.throwIfAborted();
        signal.removeEventListener('abort', giveUp);
        await new Promise<void>((leave) => admit(leave));
      }
      host.places(holdPlace).catch(refuse);
    });
  }
}

async function waitForGap(host: Host, gapMs: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const dueAt = host.lastStart + gapMs;
  // A timer may fire a little early.
  while (performance.now() < dueAt) await delay(Math.ceil(dueAt - performance.now()), { signal });
  host.lastStart = performance.now();
}
