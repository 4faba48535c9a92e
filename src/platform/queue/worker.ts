import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger as QueueLogger, runMigrations, runOnce, type RunnerOptions } from 'graphile-worker';
import type { Context } from '../context.js';
import type { Database } from '../database/database.js';
import { outageOf } from '../database/outages.js';
import { jobSeconds } from '../metrics.js';
import { startTimers } from '../timers.js';
import type { Job } from './jobs.js';
import { JOBS_AT_ONCE, POOL_OPTIONS, startPool, type Pool, type Tasks } from './pool.js';
import { freeAbandonedJobs } from './recovery.js';

/** After this long, a job that calls out counts as waiting for the far end. */
const PATIENCE_MS = 500;
/** Bounds the sockets and half-read replies of one process. */
const MAX_POOLS = 32;
const MAX_WAIT_FOR_SPACE_MS = 30_000;

export async function installQueue(ctx: Pick<Context, 'db' | 'log' | 'stopping'>): Promise<void> {
  await runMigrations(queueOptions(ctx));
}

/** Runs the jobs that are due, and those that they queue, then returns. */
export async function drainQueue<Ctx extends Context>(ctx: Ctx, jobs: Job<Ctx>[]): Promise<void> {
  await runOnce({ ...queueOptions(ctx), taskList: tasksOf(ctx, jobs) });
}

/**
 * Runs jobs as they come. Returns the function that waits for the running ones and stops.
 * One pool takes jobs at a time. The next takes over when it breaks, or when slow outsiders hold its places.
 */
export async function startWorker<Ctx extends Context>(
  ctx: Ctx,
  jobs: Job<Ctx>[],
): Promise<() => Promise<void>> {
  const { db, log } = ctx;
  const workerId = randomUUID();
  const tasks = tasksOf(ctx, jobs);
  const callingOut = new Set(jobs.filter((job) => job.callsOut).map((job) => job.name));
  const pools = new Set<Pool>();
  // The queue keeps a cache for each options object for good, so pools share one until it may hold a failure.
  let options = { ...queueOptions(ctx), ...POOL_OPTIONS };

  async function addPool(): Promise<Pool> {
    const pool = await startPool(ctx, workerId, options, tasks);
    pools.add(pool);
    void pool.ended.then(() => pools.delete(pool));
    return pool;
  }

  function isHeldUp({ running }: Pool): boolean {
    const waiting = [...running].filter(
      ({ name, startedAt }) => callingOut.has(name) && performance.now() - startedAt > PATIENCE_MS,
    );
    // Jobs that are slow because the database is would only get slower in greater numbers.
    const isDatabaseBusy = db.pool.totalCount - db.pool.idleCount >= JOBS_AT_ONCE;
    return running.size === JOBS_AT_ONCE && waiting.length >= JOBS_AT_ONCE / 2 && !isDatabaseBusy;
  }

  async function replacePoolIfStuck(): Promise<void> {
    if (current.isBroken) {
      if (!(await canWrite(db))) return;
      log.info('The database answers again, and jobs go on.');
      options = { ...options };
    } else if (!isHeldUp(current) || pools.size >= MAX_POOLS) return;
    current.retire();
    current = await addPool();
  }

  function freeJobs(): Promise<void> {
    return freeAbandonedJobs(
      db,
      [...pools].filter((pool) => !pool.isBroken).map((pool) => pool.id),
    );
  }

  let current = await addPool();
  const stopTimers = startTimers(ctx, [
    { cron: '* * * * * *', run: replacePoolIfStuck },
    { cron: '*/4 * * * * *', run: freeJobs },
  ]);
  return async () => {
    await stopTimers();
    current.retire();
    await Promise.all([...pools].map(({ ended }) => ended));
  };
}

function canWrite(db: Database): Promise<boolean> {
  return db.query('select pg_current_xact_id()').then(
    () => true,
    () => false,
  );
}

function tasksOf<Ctx extends Context>(ctx: Ctx, jobs: Job<Ctx>[]): Tasks {
  const tasks: Tasks = {};
  for (const job of jobs) {
    tasks[job.name] = (payload) => runPatiently(ctx, job, payload);
  }
  return tasks;
}

/** A disk can stay full for hours. Failing all that while would use up a job's attempts, and space them hours apart. */
async function runPatiently<Ctx extends Context>(ctx: Ctx, job: Job<Ctx>, payload: unknown): Promise<void> {
  for (let waitMs = 1000; ; waitMs = Math.min(2 * waitMs, MAX_WAIT_FOR_SPACE_MS)) {
    const record = jobSeconds.startTimer({ job_name: job.name });
    try {
      await job.run(ctx, payload);
      record({ outcome: 'done' });
      return;
    } catch (err) {
      record({ outcome: 'failed' });
      if (outageOf(err) !== 'DISK_FULL') throw err;
      ctx.log.error({ err, job: job.name }, "A job waits, because the database's disk is full.");
      await sleep(waitMs, undefined, { signal: ctx.stopping });
    }
  }
}

function queueOptions({ db, log, stopping }: Pick<Context, 'db' | 'log' | 'stopping'>): RunnerOptions {
  const logger = new QueueLogger(() => (level, message) => {
    // A job that a stop cuts off has not gone wrong.
    if (level === 'error' && !stopping.aborted) log.error(message);
    else log.debug(message);
  });
  return { pgPool: db.pool, logger, noHandleSignals: true, schema: 'graphile_worker' };
}
