// A lease says "this living process is working on X". Its holder renews it, so that of a killed process soon lapses.
// It is a row, because the embedded database has one session for everybody and so cannot use a session's locks.
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { hostname } from 'node:os';
import type { Context } from './context.js';
import type { Database } from './database/database.js';

const RENEWAL_MS = 4000;
const LAPSE_SECONDS = 15;
const POLL_MS = 50;

/** How an operator finds this process. */
const describeHolder = (): string => `"gleaner ${process.argv[2]}" (process ${process.pid} on ${hostname()})`;

/**
 * SQL for whether a sign of life still counts. Only the database's clock is asked, so a server's may be wrong.
 * The limit holds both ways: a time that is far ahead was written before that clock was set back.
 */
export function isRecent(time: string): string {
  return `abs(extract(epoch from clock_timestamp() - ${time})) < ${LAPSE_SECONDS}`;
}

/** SQL, for a row of `leases`. */
export const IS_LIVE = isRecent('leases.renewed_at');

const TAKE_OR_RENEW = `
  insert into leases (name, token, holder, renewed_at, holder_time) values ($1, $2, $3, clock_timestamp(), $4)
  on conflict (name) do update
  set token = $2, holder = $3, renewed_at = clock_timestamp(), holder_time = $4
  where leases.token = $2 or not ${IS_LIVE}
  returning name`;

/** Tells this process's waiters of a release at once, by the lease's name. */
const releases = new EventEmitter().setMaxListeners(0);

/** These need no statement to be refused, and stay taken for this process even if the database stalls for long. */
const heldHere = new WeakMap<Database, Set<string>>();

type LeaseContext = Pick<Context, 'db' | 'log'>;

export interface Lease {
  /** Never fails: if the database is away, the lease lapses by itself. */
  release(): Promise<void>;
}

/**
 * Null while anybody holds it, in this process or another. Do not call it inside a transaction.
 * A holder that stalls for as long as a lease lasts may be overtaken, so the work must be safe to run twice.
 */
export async function takeLease(ctx: LeaseContext, name: string): Promise<Lease | null> {
  // The end of a request must not leave a lease behind.
  const db = ctx.db.unsupervised;
  const held = heldHere.get(db) ?? new Set();
  heldHere.set(db, held);
  const token = randomUUID();

  async function write(): Promise<boolean> {
    const written = await db.prepared(TAKE_OR_RENEW, [name, token, describeHolder(), new Date()]);
    return written.length > 0;
  }

  if (held.has(name) || !(await write())) return null;
  held.add(name);

  let renewal: Promise<unknown> | undefined;
  function renew(): void {
    renewal ??= write()
      .catch((err: unknown) => ctx.log.warn({ err, lease: name }, 'A lease could not be renewed.'))
      .finally(() => (renewal = undefined));
  }
  const renewing = setInterval(renew, RENEWAL_MS).unref();

  return {
    async release() {
      clearInterval(renewing);
      await renewal;
      await db
        .prepared('delete from leases where name = $1 and token = $2', [name, token])
        .catch((err: unknown) => ctx.log.debug({ err, lease: name }, 'A lease is left to lapse.'));
      held.delete(name);
      releases.emit(name);
    },
  };
}

/** Takes whichever of the leases is free first. Rejects when `signal` aborts meanwhile. */
export async function waitForLease(ctx: LeaseContext, names: string[], signal: AbortSignal): Promise<Lease> {
  for (;;) {
    for (const name of names) {
      const lease = await takeLease(ctx, name);
      if (lease) return lease;
    }
    await nextChance(names);
    signal.throwIfAborted();
  }
}

/** Waits for the lease, and holds it during `work`. The wait ends with an error when the process stops. */
export async function withLease<Result>(
  ctx: LeaseContext & Pick<Context, 'stopping'>,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const lease = await waitForLease(ctx, [name], ctx.stopping);
  try {
    return await work();
  } finally {
    await lease.release();
  }
}

function nextChance(names: string[]): Promise<void> {
  return new Promise((resolve) => {
    function wake(): void {
      clearTimeout(poll);
      for (const name of names) releases.off(name, wake);
      resolve();
    }
    // Uneven waits keep one process from always asking just after another.
    const poll = setTimeout(wake, POLL_MS * (0.5 + Math.random()));
    for (const name of names) releases.on(name, wake);
  });
}
