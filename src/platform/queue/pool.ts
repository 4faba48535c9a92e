// One pool of Graphile Worker's workers. The queue locks jobs under the pool's id, and a lease shows that it lives.
import { EventEmitter } from 'node:events';
import { noop, once } from 'es-toolkit/function';
import { mapValues } from 'es-toolkit/object';
import { runTaskList, type RunnerOptions, type WorkerEvents, type WorkerPool } from 'graphile-worker';
import type { Context } from '../context.js';
import { takeLease } from '../leases.js';

// Most jobs wait on the network, and hold a database connection only while they write.
export const JOBS_AT_ONCE = 8;

// Unbatched, a failure to record a job's end is an unhandled rejection, which ends the process.
const RECORDING = { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } };

/** By the job's name. */
export type Tasks = Record<string, (payload: unknown) => Promise<void>>;

export interface Pool {
  id: string;
  /** It lost touch with the database, and may hold locks on jobs that it does not run. */
  isBroken: boolean;
  running: Set<{ name: string; startedAt: number }>;
  /** It finishes its jobs and takes no more. */
  retire(): void;
  /** Resolves when it has retired and recorded its last job, or has broken. */
  ended: Promise<void>;
}

/** The queue tells of a pool's trouble only through the `events` of its options. */
const breakDowns = new WeakMap<WorkerPool, () => void>();
const events: WorkerEvents = new EventEmitter();
// A claim may have been committed even though its answer never came.
events.on('worker:getJob:error', ({ worker }) => breakDowns.get(worker.workerPool)?.());
// After this, the pool may never report that it has shut down.
events.on('pool:fatalError', ({ workerPool }) => breakDowns.get(workerPool)?.());

export const POOL_OPTIONS: RunnerOptions = { concurrency: JOBS_AT_ONCE, preset: RECORDING, events };

/** `options` must include `POOL_OPTIONS`. */
export async function startPool(
  ctx: Context,
  workerId: string,
  options: RunnerOptions,
  tasks: Tasks,
): Promise<Pool> {
  const running: Pool['running'] = new Set();
  const watchedTasks = mapValues(tasks, (task, name) => (payload: unknown) => {
    const run = { name, startedAt: performance.now() };
    running.add(run);
    return task(payload).finally(() => running.delete(run));
  });
  const workers = runTaskList(options, watchedTasks, ctx.db.pool);
  const retire = once(() => void Promise.resolve(workers.gracefulShutdown()).catch(noop));

  let end = noop;
  const ending = new Promise<void>((resolve) => (end = resolve));
  function breakDown(): void {
    pool.isBroken = true;
    retire();
    end();
  }
  breakDowns.set(workers, breakDown);
  workers.promise.then(end, breakDown);

  const lease = takeLease(ctx, `worker ${workerId} ${workers.id}`).catch(breakDown);
  const pool: Pool = {
    id: workers.id,
    isBroken: false,
    running,
    retire,
    ended: ending.then(async () => (await lease)?.release()),
  };
  await lease;
  return pool;
}
