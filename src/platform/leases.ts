// A lease says "this living process is working on X". Its holder renews it, so that of a killed process soon lapses.
// It is a row, because the embedded database has one session for everybody and so cannot use a session's locks.
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { hostname } from 'node:os';
import type { Context } from './context.js';

const RENEWAL_MS = 3000;
const LAPSE_SECONDS = 15;
const POLL_MS = 50;

/**
 * SQL, for a row of `leases`. Only the database's clock counts, so a server's may be wrong. The limit holds both ways:
 * a lease that is far ahead was renewed before that clock was set back.
 */
export const IS_LIVE = `abs(extract(epoch from clock_timestamp() - leases.renewed_at)) < ${LAPSE_SECONDS}`;

const TAKE_OR_RENEW = `
  insert into leases (name, token, holder, renewed_at, holder_time) values ($1, $2, $3, clock_timestamp(), $4)
  on conflict (name) do update
  set token = $2, holder = $3, renewed_at = clock_timestamp(), holder_time = $4
  where leases.token = $2 or not ${IS_LIVE}
  returning name`;

/** Tells this process's waiters of a release at once, by the lease's name. */
const releases = new EventEmitter().setMaxListeners(0);

export interface Lease {
  /** Never fails: if the database is away, the lease lapses by itself. */
  release(): Promise<void>;
}

/**
 * Null while anybody holds it, in this process or another. Do not call it inside a transaction.
 * A holder that stalls for as long as a lease lasts may be overtaken, so the work must be safe to run twice.
 */
export async function takeLease(
  { db, log }: Pick<Context, 'db' | 'log'>,
  name: string,
): Promise<Lease | null> {
  const token = randomUUID();
  const holder = `process ${process.pid} on ${hostname()}`;

  // Unsupervised, since the end of a request must not leave a lease behind.
  async function write(): Promise<boolean> {
    const written = await db.unsupervised.prepared(TAKE_OR_RENEW, [name, token, holder, new Date()]);
    return written.length > 0;
  }

  if (!(await write())) return null;

  let renewal: Promise<unknown> | undefined;
  function renew(): void {
    renewal ??= write()
      .catch((err: unknown) => log.warn({ err, lease: name }, 'A lease could not be renewed.'))
      .finally(() => (renewal = undefined));
  }
  const renewing = setInterval(renew, RENEWAL_MS).unref();

  return {
    async release() {
      clearInterval(renewing);
      await renewal;
      await db.unsupervised
        .prepared('delete from leases where name = $1 and token = $2', [name, token])
        .catch((err: unknown) => log.debug({ err, lease: name }, 'A lease is left to lapse.'));
      releases.emit(name);
    },
  };
}

/** Waits for the lease, and holds it during `work`. The wait ends with an error when the process stops. */
export async function withLease<Result>(
  ctx: Pick<Context, 'db' | 'log' | 'stopping'>,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  let lease = await takeLease(ctx, name);
  while (!lease) {
    await nextChance(name);
    ctx.stopping.throwIfAborted();
    lease = await takeLease(ctx, name);
  }
  try {
    return await work();
  } finally {
    await lease.release();
  }
}

function nextChance(name: string): Promise<void> {
  return new Promise((resolve) => {
    function wake(): void {
      clearTimeout(poll);
      releases.off(name, wake);
      resolve();
    }
    // Uneven waits keep one process from always asking just after another.
    const poll = setTimeout(wake, POLL_MS * (0.5 + Math.random()));
    releases.on(name, wake);
  });
}
