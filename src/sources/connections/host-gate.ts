import { LRUCache } from 'lru-cache/raw';

/** Decides when a request to a host may start. Connections that share a gate share its limits. */
export interface HostGate {
  /**
   * Waits until the host has a free place and `gapMs` have passed since its last request started.
   * Resolves with the function that frees the place; rejects when `signal` aborts.
   */
  enter(host: string, gapMs: number, signal: AbortSignal): Promise<() => void>;
}

interface Waiter {
  gapMs: number;
  admit(): void;
}

interface HostQueue {
  running: number;
  /** In order of arrival. */
  waiters: Set<Waiter>;
  timer?: NodeJS.Timeout;
}

export const REQUESTS_AT_ONCE = 2;
const REMEMBERED_HOSTS = 10_000;

/** First come, first served, within one process. */
export class InProcessHostGate implements HostGate {
  /** Only hosts with a request running or waiting. */
  private readonly queues = new Map<string, HostQueue>();
  private readonly lastStarts = new LRUCache<string, number>({ max: REMEMBERED_HOSTS });

  enter(host: string, gapMs: number, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const queue = this.queues.get(host) ?? { running: 0, waiters: new Set<Waiter>() };
      const leave = (): void => {
        queue.running -= 1;
        this.advance(host, queue);
      };
      const giveUp = (): void => {
        queue.waiters.delete(waiter);
        reject(signal.reason);
        this.advance(host, queue);
      };
      const waiter: Waiter = {
        gapMs,
        admit() {
          signal.removeEventListener('abort', giveUp);
          resolve(leave);
        },
      };
      signal.addEventListener('abort', giveUp, { once: true });
      queue.waiters.add(waiter);
      this.queues.set(host, queue);
      this.advance(host, queue);
    });
  }

  private advance(host: string, queue: HostQueue): void {
    clearTimeout(queue.timer);
    for (const waiter of queue.waiters) {
      if (queue.running >= REQUESTS_AT_ONCE) return;
      const now = performance.now();
      const waitMs = (this.lastStarts.get(host) ?? -Infinity) + waiter.gapMs - now;
      if (waitMs > 0) {
        queue.timer = setTimeout(() => this.advance(host, queue), Math.ceil(waitMs));
        return;
      }
      this.lastStarts.set(host, now);
      queue.waiters.delete(waiter);
      queue.running += 1;
      waiter.admit();
    }
    if (queue.running === 0) this.queues.delete(host);
  }
}
